import { CloseOutlined } from "@ant-design/icons";
import { Form, Select } from "antd";
import { useGet } from "../api/hooks";
import { parseExact } from "../api/json";
import type { FormItem } from "../api/types";
import { ConditionBuilder } from "../builder/ConditionBuilder";
import { readItems } from "../builder/items";
import { ConditionText } from "../graph/ConditionText";
import { isComplete } from "../graph/condition";
import { t } from "../i18n";
import { FormDialog, required } from "../ui/FormDialog";
import { IconButton } from "../ui/IconButton";
import { Loaded } from "../ui/Loaded";
import { byLabel } from "../ui/options";
import { useFlows } from "../ui/Picker";
import { useSearch } from "../ui/useSearch";
import "../builder/builder.css";

/** An address may hold anything. The list shows what the server says of it. */
function conditionIn(where?: string): unknown {
  try {
    return where ? parseExact(where) : undefined;
  } catch {
    return undefined;
  }
}

function useDefinition(flowCode?: string) {
  const flowId = useFlows().flows.find((flow) => flow.flowCode === flowCode)?.flowId;
  const query = useGet("/workflow/definition/{flowId}", { path: { flowId: flowId ?? 0 } }, { enabled: !!flowId });
  return flowId ? query : undefined;
}

type InputProps = { flowCode?: string; value?: unknown; onChange?: (value: unknown) => void };

function ConditionInput({ flowCode, value, onChange }: InputProps) {
  const definition = useDefinition(flowCode);
  const edit = (items: FormItem[]) => (
    <ConditionBuilder items={items} value={value} onChange={(next) => onChange?.(next)} />
  );
  return definition && <Loaded query={definition}>{({ formItems }) => edit(readItems(formItems))}</Loaded>;
}

type Values = { flowCode?: string; where?: unknown };

/** Puts a condition on one flow's fields into the address. */
export function FieldFilterDialog({ onClose }: { onClose: () => void }) {
  const [{ flowCode, where }, setSearch] = useSearch();
  const [form] = Form.useForm();
  const chosen = Form.useWatch<string | undefined>("flowCode", form);
  async function check(_: unknown, condition: unknown) {
    if (condition && !isComplete(condition)) throw new Error(t("inbox.incompleteCondition"));
  }
  return (
    <FormDialog<Values>
      form={form}
      title={t("inbox.byFields")}
      okText={t("inbox.apply")}
      done=""
      enterSends={false}
      initial={{ flowCode, where: conditionIn(where) }}
      submit={async (values) =>
        setSearch({ flowCode: values.flowCode, where: values.where ? JSON.stringify(values.where) : undefined })
      }
      onClose={onClose}
    >
      <Form.Item name="flowCode" label={t("common.flow")} rules={required} extra={t("inbox.byFieldsHint")}>
        {/* Another flow has other fields. */}
        <Select
          showSearch={byLabel}
          options={useFlows().options}
          onChange={() => chosen && form.setFieldValue("where", undefined)}
        />
      </Form.Item>
      <Form.Item name="where" rules={[{ validator: check, validateTrigger: [] }]}>
        <ConditionInput flowCode={chosen} />
      </Form.Item>
    </FormDialog>
  );
}

/** The condition in the address, in words. */
export function FieldFilterText() {
  const [{ flowCode, where }, setSearch] = useSearch();
  const items = readItems(useDefinition(flowCode)?.data?.formItems);
  const condition = conditionIn(where);
  return (
    <div className="row tight applied">
      <span className="text">{condition ? <ConditionText condition={condition} items={items} /> : where}</span>
      <IconButton
        size="small"
        icon={<CloseOutlined />}
        label={t("inbox.clearFields")}
        onClick={() => setSearch({ where: undefined })}
      />
    </div>
  );
}
