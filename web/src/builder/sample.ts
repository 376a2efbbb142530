import { createContext } from "react";
import { faultsOf } from "../api/client";
import type { FormItem, FormValues } from "../api/types";
import { keyOf, type Place, placesOf } from "./place";
import { keysReadBy } from "./reading";

/** What the designer has filled in to try the form. The preview and each computed field's sample share it. */
export const SampleValues = createContext<{
  values: FormValues;
  onChange: (field: string, value: unknown) => void;
  timezone?: string;
}>({ values: {}, onChange() {} });

const bare = (item: FormItem): FormItem => ({ ...item, required: false, showWhen: undefined, uniqueBy: undefined });

/**
 * The least form in which a computed field can be tried: its inputs, theirs, and the field itself last. A fault
 * elsewhere in the form then does not get in its way.
 */
export function sampleOf(place: Place): FormItem[] {
  const all = placesOf(place.form);
  const keys = new Set([keyOf(place), ...(place.table ? [place.table.field] : [])]);
  for (const key of keys) {
    const found = all.find((other) => keyOf(other) === key);
    for (const read of found ? keysReadBy({ ...found, item: bare(found.item) }) : []) keys.add(read);
  }
  const last = place.table ?? place.item;
  return [...place.form.filter((item) => item !== last && keys.has(item.field)), last].map((item) => {
    const read = item.columns?.filter((column) => keys.has(keyOf({ item: column, table: item })));
    // A table whose rows are only counted still needs something to type in.
    const columns = read?.some((column) => !column.formula && !column.lookup)
      ? read
      : item.columns?.filter((column) => read?.includes(column) || (!column.formula && !column.lookup));
    return { ...bare(item), columns: columns?.map(bare) };
  });
}

/** What the server has against one setting of an item, in a form that it refused. */
export function faultOf(error: unknown, form: FormItem[], { item, table }: Place, setting: string): string | undefined {
  const index = form.findIndex(({ field }) => field === (table ?? item).field);
  const column = table && form[index]?.columns?.findIndex(({ field }) => field === item.field);
  const path = `formItems[${index}]${table ? `.columns[${column}]` : ""}.${setting}`;
  return faultsOf(error).find((fault) => fault.path.startsWith(path))?.message;
}
