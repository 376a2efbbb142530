import type { FormItem } from "../api/types";
import { laterKeys, withColumns } from "../builder/identity";
import type { Rekey } from "../builder/reading";
import { type Design, rekeyDesign } from "../builder/references";

/** An item under the key that both versions share, with the one that its own gave it. */
type Aligned = FormItem & { ownKey: string };

const lastPart = (key: string) => key.slice(key.lastIndexOf(".") + 1);

const under = (items: FormItem[], rekey: Rekey, table = ""): Aligned[] =>
  items.map((item) => ({
    ...item,
    ownKey: item.field,
    field: lastPart(rekey(table + item.field)),
    columns: item.columns && under(item.columns, rekey, `${item.field}.`),
  }));

function rewritten<D extends Design>(design: D, rekey: Rekey): D {
  const followed = rekeyDesign(design, rekey);
  return { ...followed, items: under(followed.items, rekey) };
}

/** Writes both versions in the later one's keys, so that equal keys mean the same field and a new key is one change. */
export function aligned<D extends Design>(old: D, recent: D): [D, D] {
  const keys = laterKeys(old.items, recent.items);
  const taken = new Set(withColumns(recent.items).map(({ field }) => field));
  // A field that is gone makes way for one that has its key now.
  const aside = (key: string) => (taken.has(key) ? `${key}$gone` : key);
  for (const { field, columns } of old.items) {
    const table = keys.get(field) ?? aside(field);
    keys.set(field, table);
    for (const column of columns ?? []) {
      const key = `${field}.${column.field}`;
      keys.set(key, keys.get(key) ?? aside(`${table}.${column.field}`));
    }
  }
  return [rewritten(old, (key) => keys.get(key) ?? key), rewritten(recent, (key) => key)];
}

/** The order of what the other version has too, so that adding one does not move the rest. */
export function orderOf(items: FormItem[], others: FormItem[]): string[] {
  const shared = new Set(others.map(({ field }) => field));
  return items.map(({ field }) => field).filter((key) => shared.has(key));
}

/** The fields, and the columns of the tables that both versions have, each to be compared by itself. */
export function partsOf(items: FormItem[], others: FormItem[]): (FormItem & { columnOrder?: string[] })[] {
  return items.flatMap((item) => {
    const other = others.find(({ field }) => field === item.field);
    if (!other) return item;
    const inside = (table: FormItem) => withColumns([table]).slice(1);
    const columnOrder = orderOf(inside(item), inside(other));
    // The table's label is no part of a column's, or a new one would change them all.
    const columns = (item.columns ?? []).map((column) => ({ ...column, field: `${item.field}.${column.field}` }));
    return [{ ...item, columns: undefined, columnOrder }, ...columns];
  });
}
