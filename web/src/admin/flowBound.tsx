import { Form, Switch } from "antd";
import { Permission } from "../app/session";
import { t } from "../i18n";
import { required } from "../ui/FormDialog";
import { SelectFilter } from "../ui/filters";
import { FlowPicker, useFlows } from "../ui/Picker";

// What rules and schedules share: both belong to a flow, and can be switched off.

export const flowPermissions = { add: Permission.editFlows, edit: Permission.editFlows, delete: Permission.editFlows };

export function FlowName({ code }: { code: string }) {
  return useFlows().flows.find((flow) => flow.flowCode === code)?.flowName ?? code;
}

export function FlowFilter() {
  return (
    <SelectFilter
      name="definitionId"
      label={t("common.flow")}
      options={useFlows().flows.map((flow) => ({ value: flow.flowId, label: flow.flowName }))}
    />
  );
}

export function FlowItem({
  name = ["definitionId"],
  onChange,
}: {
  name?: (string | number)[];
  onChange?: (id: number) => void;
}) {
  return (
    <Form.Item name={name} label={t("common.flow")} rules={required}>
      <FlowPicker onChange={onChange} />
    </Form.Item>
  );
}

export function StatusItem() {
  return (
    <Form.Item
      name="status"
      label={t("common.enabled")}
      getValueProps={(status) => ({ checked: status === "enabled" })}
      normalize={(on) => (on ? "enabled" : "disabled")}
    >
      <Switch />
    </Form.Item>
  );
}
