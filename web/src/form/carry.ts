import { listOf, textOf } from "../api/json";
import type { FormItem, FormValues } from "../api/types";
import { rewritten } from "./rows";
import { isBlank, isComputed, labelOf, rowsOf, valueIn } from "./values";

/** A value that another version of its form has no place for. */
export type Leftover = { item: FormItem; value: unknown };

const identityOf = (item: FormItem) => item.fieldId || item.field;

/** The same field in another version. Where either side has no fieldId, the key decides. */
function counterpart(item: FormItem, from: FormItem[], to: FormItem[]) {
  const isUnclaimed = (other: FormItem) => !from.some((old) => identityOf(old) === identityOf(other));
  return (
    to.find((other) => identityOf(other) === identityOf(item)) ??
    to.find((other) => other.field === item.field && !(item.fieldId && other.fieldId) && isUnclaimed(other))
  );
}

/** Types that hold the same values as another. */
const twins: Partial<Record<FormItem["type"], FormItem["type"]>> = { textarea: "input", radio: "select" };
const kindOf = ({ type }: FormItem) => twins[type] ?? type;

function fits(value: unknown, from: FormItem, to: FormItem) {
  const chosen = Array.isArray(value) ? listOf(value) : [value];
  const isOffered = !to.options?.length || chosen.every((choice) => to.options?.includes(textOf(choice)));
  return kindOf(from) === kindOf(to) && !isComputed(to) && isOffered;
}

/** Puts what was typed into one version of a form under the keys of another. */
export function carry(given: FormValues, from: FormItem[], to: FormItem[]) {
  const values: [string, unknown][] = [];
  const leftovers: Leftover[] = [];
  for (const item of from) {
    const [value, same] = [valueIn(given, item.field), counterpart(item, from, to)];
    if (isBlank(value) || isComputed(item)) continue;
    if (!same || !fits(value, item, same)) leftovers.push({ item, value });
    else values.push([same.field, item.columns?.length ? carryRows(value, item, same, leftovers) : value]);
  }
  return { values: Object.fromEntries(values), leftovers };
}

function carryRows(value: unknown, from: FormItem, to: FormItem, leftovers: Leftover[]): FormValues[] {
  return rowsOf(value).map((row, index) => {
    const cells = carry(row, from.columns ?? [], to.columns ?? []);
    for (const { item, value } of cells.leftovers) {
      leftovers.push({ item: { ...item, label: `${labelOf(from)} ${index + 1} · ${labelOf(item)}` }, value });
    }
    return rewritten(row, cells.values);
  });
}
