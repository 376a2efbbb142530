import type { ReactNode } from "react";
import { listOf, textOf } from "../api/json";
import type { FormItem } from "../api/types";
import { builtIns } from "../builder/builtIns";
import { columnName, useDataTable } from "../builder/dataTables";
import { fieldName } from "../builder/fieldName";
import { inScope, namesFor, withLabels } from "../builder/formulaNames";
import { operatorName } from "../builder/lookups";
import { spanOf } from "../builder/TotalBuilder";
import { useRelatedFields } from "../builder/useRelatedFields";
import { Value } from "../form/FormView";
import { isBlank } from "../form/values";
import { t, word } from "../i18n";
import { formatList, joinFacts } from "../i18n/format";
import { useFlows } from "../ui/Picker";
import { ScopeText } from "../ui/Scope";

/** An item in its form. One from the log of changes has only the setting that is shown. */
type Props = { item: Partial<FormItem>; form: FormItem[]; table?: FormItem };

const nameIn = ({ form, table }: Props, key: string) => fieldName([...builtIns, ...inScope(form, table)], key) || "—";

function Formula({ item: { formula = "" }, form, table }: Props) {
  return withLabels(formula, namesFor(formula, form, table, useRelatedFields(form))).trim() || "—";
}

function Lookup(props: Props) {
  const { table: code = "", take = "", where, all } = props.item.lookup ?? {};
  const table = useDataTable(code);
  const matches = (where ?? []).map(
    ({ column, op, field }) => `${columnName(table, column)} ${operatorName(op)} ${nameIn(props, field)}`,
  );
  return joinFacts(
    t(all ? "versions.takesAll" : "versions.takesFirst", {
      column: columnName(table, take),
      table: table?.name ?? code,
    }),
    matches.join(` ${word("joiner", 0)} `),
  );
}

function OptionsFrom({ item }: Props) {
  const { table: code = "", value = "", label } = item.optionsFrom ?? {};
  const table = useDataTable(code);
  return joinFacts(
    table?.name ?? code,
    t("versions.stores", { column: columnName(table, value) }),
    label && t("versions.shows", { column: columnName(table, label) }),
  );
}

const grouping = (props: Props, keys?: string[] | null) =>
  keys?.length
    ? t("versions.withSame", { names: formatList(keys.map((key) => nameIn(props, key))) })
    : t("computing.allRequests");

function Total(props: Props) {
  const total = props.item.runningTotal;
  if (!total) return null;
  return joinFacts(
    nameIn(props, total.of),
    grouping(props, total.by),
    total.withinDays ? t("versions.withinDays", { days: total.withinDays }) : word("totalSpan", spanOf(total)),
    total.dateField && t("versions.datedBy", { name: nameIn(props, total.dateField) }),
  );
}

function Default({ item }: Props) {
  const value = item.default;
  const builtIn = builtIns.find(({ field }) => field === value);
  if (builtIn) return builtIn.label;
  if (item.type) return <Value item={item as FormItem} value={value} />;
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  return Array.isArray(value) ? formatList(listOf(value).map(textOf)) : textOf(value);
}

function Flows({ item }: Props) {
  return formatList((item.flowCodes ?? []).map(useFlows().nameOf));
}

const settings: Partial<Record<string, (props: Props) => ReactNode>> = {
  formula: Formula,
  lookup: Lookup,
  runningTotal: Total,
  optionsFrom: OptionsFrom,
  default: Default,
  flowCodes: Flows,
  uniqueBy: (props) => grouping(props, props.item.uniqueBy),
  userScope: ({ item }) => <ScopeText scope={item.userScope ?? {}} />,
  optionLabels: ({ item }) =>
    formatList(Object.entries(item.optionLabels ?? {}).map(([value, label]) => `${label} (${value})`)),
};

/** Puts an item's setting in words, if it is one that needs more than its value. One that is off gives "". */
export function showItemSetting(setting: string, props: Props): ReactNode {
  const Text = Object.hasOwn(settings, setting) ? settings[setting] : undefined;
  if (!Text) return undefined;
  const value = props.item[setting as keyof FormItem];
  // An empty uniqueBy is on, for all requests.
  const isOff = setting === "uniqueBy" ? !value : isBlank(value);
  return isOff ? "" : <Text {...props} />;
}
