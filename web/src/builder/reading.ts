import type { FormItem } from "../api/types";
import { type Condition, isGroup, readCondition } from "../graph/condition";
import { isRemoved } from "./fieldName";
import { bracketed, isBracketed, isWritable, replaceNames } from "./formulaText";
import { keyOf, type Place, placesOf } from "./place";

/** Says what to write in place of a key. A table's column is written "table.column". */
export type Rekey = (key: string) => string;

function inCondition(condition: Condition, rekey: Rekey): Condition {
  return isGroup(condition)
    ? { ...condition, conditions: condition.conditions.map((part) => inCondition(part, rekey)) }
    : { ...condition, field: rekey(condition.field) };
}

export const rekeyCondition = (stored: unknown, rekey: Rekey) =>
  stored ? inCondition(readCondition(stored), rekey) : undefined;

/** Rekeys a name that a column uses, which is one of its own row before it is one of the form. */
function inRow(name: string, rekey: Rekey, table?: FormItem): string {
  if (!table?.columns?.some(({ field }) => field === name)) return rekey(name);
  const key = rekey(`${table.field}.${name}`);
  return isRemoved(key) ? key : key.slice(key.indexOf(".") + 1);
}

function inFormula(name: string, rekey: Rekey, table?: FormItem): string {
  const old = isBracketed(name) ? name.slice(1, -1) : name;
  const [field = "", member] = isRemoved(old) ? [] : old.split(".");
  let key = inRow(old, rekey, table);
  // What follows the dot is another flow's key, unless it is a column's.
  if (member && key === old) key = isRemoved(rekey(field)) ? rekey(field) : `${rekey(field)}.${member}`;
  if (key === old) return name;
  return isWritable(key) ? key : bracketed(key);
}

/** Rewrites the keys of the other fields that an item reads. For a column, table is its table under the old keys. */
export function rekeyItem(item: FormItem, rekey: Rekey, table?: FormItem): FormItem {
  const { sumOf, formula, lookup, runningTotal: total, uniqueBy, showWhen } = item;
  const where = lookup?.where?.map((match) => ({ ...match, field: inRow(match.field, rekey, table) })) ?? [];
  return {
    ...item,
    showWhen: rekeyCondition(showWhen, rekey),
    sumOf: sumOf && rekey(sumOf),
    formula: formula && replaceNames(formula, (name) => inFormula(name, rekey, table)),
    lookup: lookup && { ...lookup, where },
    runningTotal: total && {
      ...total,
      of: rekey(total.of),
      by: total.by?.map(rekey) ?? [],
      dateField: total.dateField && rekey(total.dateField),
    },
    uniqueBy: uniqueBy?.map(rekey),
  };
}

/** The keys that an item's own settings name. With a column comes its table's. */
export function keysReadBy({ item, table }: Pick<Place, "item" | "table">): string[] {
  const keys = new Set<string>();
  const note = (key: string) => {
    keys.add(key).add(isRemoved(key) ? key : key.replace(/\..*/, ""));
    return key;
  };
  rekeyItem(item, note, table);
  return [...keys];
}

/** The fields and columns that would be left broken without this one. */
export function readersOf(place: Place): Place[] {
  const readsIt = (other: Place) => keysReadBy(other).includes(keyOf(place));
  return placesOf(place.form).filter((other) => ![other.item, other.table].includes(place.item) && readsIt(other));
}

/** Why a field or column cannot take a key without a formula or a lookup coming to mean something else. */
export function keyClash(place: Place, key: string): "notWord" | "hides" | undefined {
  const reads = ({ item, table }: Place, key: string, settings: Partial<FormItem>) =>
    keysReadBy({ item: { field: item.field, label: "", type: item.type, ...settings }, table }).includes(key);
  const byFormula = (other: Place) => reads(other, keyOf(place), { formula: other.item.formula });
  const all = placesOf(place.form);
  if (!isWritable(key) && all.some(byFormula)) return "notWord";
  // In a table's formulas and lookups, a column hides the form's field of the same key.
  const hides = (other: Place) =>
    place.table
      ? other.table === place.table && key !== place.table.field && keysReadBy(other).includes(key)
      : other.table?.columns?.some(({ field }) => field === key) &&
        other.table !== place.item &&
        keysReadBy(other).includes(place.item.field);
  return all.some(hides) ? "hides" : undefined;
}
