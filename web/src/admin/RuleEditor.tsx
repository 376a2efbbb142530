import { ArrowUpOutlined, DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Form, InputNumber, Select } from "antd";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { choices, t } from "../i18n";
import { FormDialog } from "../ui/FormDialog";
import { IconButton } from "../ui/IconButton";
import { FlowItem, StatusItem } from "./flowBound";
import { type EditorProps, TextItem } from "./Resource";
import { RuleAction } from "./RuleAction";
import { type ActionValues, actionOf, valuesOf } from "./rule";

type Rule = Schemas["Rule"];
type Values = Omit<Rule, "actions"> & { actions: ActionValues[] };

const mostActions = 10;
const variables = [
  "title",
  "status",
  "instanceId",
  "initiator",
  "initiatorId",
  "system.businessKey",
  "formData.amount",
];

export function RuleEditor({ row, onClose }: EditorProps<Rule>) {
  function submit(values: Values) {
    const body = { ...values, sort: values.sort ?? 0, actions: values.actions.map(actionOf) };
    return row
      ? api.put("/api/workflows/automations/{id}", { path: { id: row.id }, body })
      : api.post("/api/workflows/automations", { body });
  }
  const initial = {
    trigger: "approved" as const,
    status: "enabled" as const,
    sort: 0,
    ...row,
    actions: row?.actions?.map(valuesOf) ?? [{ type: "sendMessage" as const }],
  };
  return (
    <FormDialog<Values>
      title={row?.name ?? t("rules.add")}
      width={720}
      initial={initial}
      submit={submit}
      onClose={onClose}
    >
      <TextItem name="name" label={t("common.name")} />
      <div className="pair">
        <FlowItem />
        <Form.Item name="trigger" label={t("rules.when")}>
          <Select options={choices("trigger")} />
        </Form.Item>
        <Form.Item name="sort" label={t("rules.order")}>
          <InputNumber precision={0} />
        </Form.Item>
      </div>
      <Form.List name="actions">
        {(fields, { add, remove, move }) => (
          <div className="stack spaced">
            {fields.map(({ key, name }) => (
              <fieldset key={key} className="box" aria-label={t("rules.step", { number: name + 1 })}>
                <div className="row tight">
                  <h3 className="grow">{t("rules.step", { number: name + 1 })}</h3>
                  <IconButton
                    icon={<ArrowUpOutlined />}
                    label={t("common.moveUp")}
                    disabled={name === 0}
                    onClick={() => move(name, name - 1)}
                  />
                  <IconButton
                    icon={<DeleteOutlined />}
                    label={t("common.delete")}
                    disabled={fields.length === 1}
                    onClick={() => remove(name)}
                  />
                </div>
                <RuleAction index={name} />
              </fieldset>
            ))}
            <Button
              type="dashed"
              icon={<PlusOutlined aria-hidden />}
              disabled={fields.length >= mostActions}
              onClick={() => add({ type: "sendMessage" })}
            >
              {t("rules.addStep")}
            </Button>
            <p className="muted">
              {t("rules.variables")} <code>{variables.map((name) => `{{${name}}}`).join(" ")}</code>
            </p>
          </div>
        )}
      </Form.List>
      <StatusItem />
    </FormDialog>
  );
}
