import { Checkbox, InputNumber, Select } from "antd";
import { useGet } from "../api/hooks";
import { asksPeople, type FlowNode } from "../api/types";
import { type Comparison, Operator, ownCondition } from "../graph/condition";
import { choices, t } from "../i18n";
import { Field } from "../ui/Field";
import { Picker } from "../ui/Picker";
import { ComparisonInput, newComparison } from "./ConditionBuilder";
import type { Draft } from "./draft";
import type { Edit } from "./useHistory";

export type SectionProps = {
  draft: Draft;
  edit: Edit<Draft>;
  node: FlowNode;
  set: (change: Partial<FlowNode>) => void;
  select: (key: string) => void;
};

type ChoiceProps = {
  name: "approverType" | "signType" | "emptyApproverStrategy" | "timeoutAction";
  value?: number;
  onChange: (value: number) => void;
};

/** A setting whose values are named in the catalogue's group of the same name. */
export function Choice({ name, value = 0, onChange }: ChoiceProps) {
  return (
    <Field label={t(`setting.${name}`)}>
      {(control) => (
        <Select {...control} options={choices(name)} value={value} onChange={(picked) => onChange(picked)} />
      )}
    </Field>
  );
}

export function OwnCondition({ draft, node, set }: SectionProps) {
  const condition = ownCondition(node);
  const change = (next?: Comparison) =>
    set({ conditionField: next?.field, conditionOp: next?.op ?? Operator.always, conditionValue: next?.value });
  return (
    <>
      <Checkbox
        checked={condition !== undefined}
        onChange={(event) => change(event.target.checked ? newComparison(draft.items) : undefined)}
      >
        {t("designer.ownConditionHint")}
      </Checkbox>
      {condition && <ComparisonInput items={draft.items} value={condition} onChange={change} />}
    </>
  );
}

const transferOnTimeout = 3;

export function Timeout({ node, set }: SectionProps) {
  return (
    <>
      <Field label={t("setting.timeoutHours")}>
        {(control) => (
          <InputNumber
            {...control}
            min={0}
            placeholder={t("common.none")}
            value={node.timeoutHours || null}
            onChange={(hours) => set({ timeoutHours: hours ?? 0 })}
          />
        )}
      </Field>
      {!!node.timeoutHours && (
        <Choice name="timeoutAction" value={node.timeoutAction} onChange={(timeoutAction) => set({ timeoutAction })} />
      )}
      {!!node.timeoutHours && node.timeoutAction === transferOnTimeout && (
        <Field
          label={t("setting.timeoutTransferUserId")}
          error={node.timeoutTransferUserId ? undefined : t("designer.noTransferTarget")}
        >
          {(control) => (
            <Picker
              {...control}
              kind="user"
              value={node.timeoutTransferUserId}
              onChange={(id) => set({ timeoutTransferUserId: id ?? undefined })}
            />
          )}
        </Field>
      )}
    </>
  );
}

export function Webhooks({ node, set }: SectionProps) {
  const hooks = useGet("/workflow/webhook/list", { query: { pageSize: 200 } }).data?.result;
  const options = hooks?.map((hook) => ({ value: hook.webhookId, label: hook.name }));
  return (["enterWebhookId", "leaveWebhookId"] as const).map((key) => (
    <Field key={key} label={t(`setting.${key}`)}>
      {(control) => (
        <Select
          {...control}
          allowClear
          placeholder={t("common.none")}
          options={options}
          value={node[key]}
          onChange={(id) => set({ [key]: id })}
        />
      )}
    </Field>
  ));
}

export function Advanced({ node, set }: SectionProps) {
  const whole = (key: "nodeOrder" | "parallelGroup") => (
    <Field label={t(`setting.${key}`)} hint={t(`designer.${key}Hint`)}>
      {(control) => (
        <InputNumber
          {...control}
          min={0}
          precision={0}
          value={node[key] ?? 0}
          onChange={(number) => set({ [key]: number ?? 0 })}
        />
      )}
    </Field>
  );
  return (
    <>
      {whole("nodeOrder")}
      {(asksPeople(node) || !!node.parallelGroup) && whole("parallelGroup")}
    </>
  );
}
