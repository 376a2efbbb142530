import { CloseOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Input, Segmented, Select } from "antd";
import type { FormItem } from "../api/types";
import { labelOf } from "../form/check";
import { type Comparison, type Condition, type Group, isGroup, Operator, readCondition } from "../graph/condition";
import { choices, t } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { Picker } from "../ui/Picker";

const deepest = 8;

const comparable = (items: FormItem[]) => items.filter((item) => !["table", "file", "image"].includes(item.type));
const isOrdered = (item?: FormItem) => !item || ["number", "date", "datetime", "input"].includes(item.type);

function comparing(item?: FormItem): Comparison {
  return {
    field: item?.field ?? "",
    op: item?.type === "number" ? Operator.greater : Operator.equal,
    value: item?.type === "switch" ? "true" : "",
  };
}

export const newComparison = (items: FormItem[]) => comparing(comparable(items)[0]);

type Props<T> = { items: FormItem[]; value: T; onChange: (value: T) => void };

function Constant({ item, value, onChange }: { item?: FormItem; value: string; onChange: (value: string) => void }) {
  const named = { "aria-label": t("designer.value"), placeholder: t("designer.value") };
  if (item?.type === "user")
    return <Picker {...named} kind="user" value={value} onChange={(id) => onChange(String(id ?? ""))} />;
  const yesNo = [
    { value: "true", label: t("common.yes") },
    { value: "false", label: t("common.no") },
  ];
  const options = item?.type === "switch" ? yesNo : item?.options?.map((option) => ({ value: option, label: option }));
  if (options?.length)
    return <Select {...named} options={options} value={value || undefined} onChange={(picked) => onChange(picked)} />;
  const type = item?.type === "date" ? "date" : item?.type === "datetime" ? "datetime-local" : "text";
  return (
    <Input {...named} type={type} maxLength={100} value={value} onChange={(event) => onChange(event.target.value)} />
  );
}

export function ComparisonInput({ items, value, onChange }: Props<Comparison>) {
  const find = (field: string) => items.find((item) => item.field === field);
  const item = find(value.field);
  const named = {
    "aria-label": t("designer.field"),
    placeholder: t("designer.field"),
    value: value.field || undefined,
  };
  return (
    <div className="comparison">
      {items.length > 0 ? (
        <Select
          {...named}
          status={item ? undefined : "error"}
          options={comparable(items).map((one) => ({ value: one.field, label: labelOf(one) }))}
          onChange={(field) => onChange(comparing(find(field)))}
        />
      ) : (
        <Input {...named} onChange={(event) => onChange({ ...value, field: event.target.value })} />
      )}
      <Select
        aria-label={t("designer.operator")}
        options={choices("operator", isOrdered(item) ? undefined : [Operator.equal, Operator.notEqual])}
        value={value.op}
        onChange={(op) => onChange({ ...value, op })}
      />
      <Constant item={item} value={value.value} onChange={(constant) => onChange({ ...value, value: constant })} />
    </div>
  );
}

function GroupInput({ items, value, onChange, depth }: Props<Group> & { depth: number }) {
  const { conditions } = value;
  // An empty group is an error, so one goes with its last condition.
  const set = (next: Condition[]) =>
    onChange({ ...value, conditions: next.filter((part) => !isGroup(part) || part.conditions.length > 0) });
  const rows = conditions.map((part, index) => ({
    part,
    index,
    change: (changed: Condition) => set(conditions.with(index, changed)),
  }));
  const add = (label: string, part: Condition) => (
    <Button size="small" type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => set([...conditions, part])}>
      {label}
    </Button>
  );
  return (
    <div className={depth > 1 ? "stack grow conditions" : "stack"}>
      {conditions.length > 1 && (
        <Segmented
          block
          size="small"
          aria-label={t("designer.logic")}
          options={choices("logic")}
          value={value.logicType}
          onChange={(logic) => onChange({ ...value, logicType: Number(logic) })}
        />
      )}
      {rows.map(({ part, index, change }) =>
        isGroup(part) ? (
          <GroupInput key={index} items={items} value={part} onChange={change} depth={depth + 1} />
        ) : (
          <div key={index} className="row tight">
            <ComparisonInput items={items} value={part} onChange={change} />
            <IconButton
              size="small"
              icon={<CloseOutlined />}
              label={t("designer.removeCondition")}
              onClick={() => set(conditions.toSpliced(index, 1))}
            />
          </div>
        ),
      )}
      <div className="row">
        {add(t("designer.addCondition"), newComparison(items))}
        {conditions.length > 0 &&
          depth < deepest &&
          add(t("designer.addGroup"), { logicType: 1 - value.logicType, conditions: [newComparison(items)] })}
      </div>
    </div>
  );
}

/** Edits a link's condition: none, one comparison, or nested groups of them. */
export function ConditionBuilder({ items, value, onChange }: Props<unknown>) {
  const condition = value ? readCondition(value) : undefined;
  const group =
    condition && isGroup(condition) ? condition : { logicType: 0, conditions: condition ? [condition] : [] };
  return (
    <GroupInput
      items={items}
      depth={1}
      value={group}
      onChange={(next) => onChange(next.conditions.length > 1 ? next : next.conditions[0])}
    />
  );
}
