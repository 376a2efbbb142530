import { AutoComplete, Input, Select } from "antd";
import type { FormItem } from "../api/types";
import { Permission, useSession } from "../app/session";
import { fieldTypeOf } from "../form/fieldTypes";
import { Operator } from "../form/operators";
import { TypedInput } from "../form/typing/TypedInput";
import { fieldOptions, optionLabel } from "../form/values";
import { Applicant, type Comparison, constantsOf, directoryOf, takesList, writeList } from "../graph/condition";
import { choices, t } from "../i18n";
import { byLabel } from "../ui/options";
import { Picker } from "../ui/Picker";
import { isRemoved, namingFields } from "./fieldName";
import { TableOptionSelect } from "./TableOptionSelect";

const { equal, notEqual, among, empty, withinDept } = Operator;

/** The operators that make sense for a field, the likeliest first. */
function operatorsFor(item?: FormItem): [number, ...number[]] {
  if (item?.field === Applicant.dept) return [withinDept, equal, notEqual, among, empty];
  return fieldTypeOf(item).operators;
}

const comparing = (item?: FormItem): Comparison => ({
  field: item?.field ?? "",
  op: operatorsFor(item)[0],
  value: fieldTypeOf(item).constant?.initial ?? "",
});

const isOfForm = (item: FormItem) => !item.field.startsWith("$");

export const newComparison = (items: FormItem[]) =>
  comparing(items.find((item) => isOfForm(item) && operatorsFor(item).length > 1));

type ConstantProps = { item?: FormItem; comparison: Comparison; onChange: (value: string) => void };

function Constant({ item, comparison, onChange }: ConstantProps) {
  const { op, value } = comparison;
  const named = { "aria-label": t("designer.value"), placeholder: t("designer.value") };
  const directory = directoryOf(item);
  const { constant } = fieldTypeOf(item);
  const options =
    constant?.options ?? item?.options?.map((option) => ({ value: option, label: optionLabel(item, option) }));
  const { can } = useSession();
  // Others, who filter a list, may not read the table.
  if (item?.optionsFrom && can(Permission.editFlows))
    return (
      <TableOptionSelect
        {...named}
        source={item.optionsFrom}
        multiple={takesList(op)}
        values={constantsOf(comparison)}
        onChange={(picked) => onChange(takesList(op) ? writeList(picked) : (picked[0] ?? ""))}
      />
    );
  if (takesList(op)) {
    const list = { ...named, value: constantsOf(comparison) };
    if (directory) return <Picker {...list} kind={directory} multiple onChange={(ids) => onChange(ids.join())} />;
    // Those that were there before are in the API's spelling already.
    const read = (text: string) => (list.value.includes(text) ? text : (constant?.notation?.read(text) ?? text));
    return (
      <Select
        {...list}
        mode={options?.length ? "multiple" : "tags"}
        options={options}
        labelRender={({ value, label }) => constant?.inWords?.(String(value)) ?? label ?? value}
        showSearch={byLabel}
        onChange={(picked) => onChange(writeList(picked.map(read)))}
      />
    );
  }
  if (directory)
    return <Picker {...named} kind={directory} value={value} onChange={(id) => onChange(String(id ?? ""))} />;
  if (options?.length)
    return <Select {...named} options={options} value={value || undefined} onChange={(picked) => onChange(picked)} />;
  if (constant?.notation)
    return <TypedInput {...named} notation={constant.notation} maxLength={100} value={value} onChange={onChange} />;
  return <Input {...named} maxLength={100} value={value} onChange={(event) => onChange(event.target.value)} />;
}

type Props = { items: FormItem[]; value: Comparison; onChange: (value: Comparison) => void };

export function ComparisonInput({ items, value, onChange }: Props) {
  const find = (field: string) => items.find((item) => item.field === field);
  const item = find(value.field);
  const field = {
    "aria-label": t("designer.field"),
    placeholder: t("designer.field"),
    value: value.field || undefined,
    options: fieldOptions(items),
    onChange: (key: string) =>
      onChange(find(key) || item ? { ...comparing(find(key)), field: key } : { ...value, field: key }),
  };
  function changeOperator(op: number) {
    const constants = constantsOf(value);
    onChange({ ...value, op, value: op === empty ? "" : takesList(op) ? writeList(constants) : (constants[0] ?? "") });
  }
  return (
    <div className="comparison">
      {/* A flow without a form takes any key. */}
      {items.some(isOfForm) || isRemoved(value.field) ? (
        <Select {...field} {...namingFields(items)} status={item ? undefined : "error"} />
      ) : (
        <AutoComplete {...field} />
      )}
      <Select
        aria-label={t("designer.operator")}
        popupMatchSelectWidth={false}
        options={choices("operator", [...new Set([...operatorsFor(item), value.op])])}
        value={value.op}
        onChange={changeOperator}
      />
      {value.op !== empty && (
        <Constant item={item} comparison={value} onChange={(constant) => onChange({ ...value, value: constant })} />
      )}
    </div>
  );
}
