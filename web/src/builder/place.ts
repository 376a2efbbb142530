import type { FormItem } from "../api/types";

/** An item in its form. A column also has its table. */
export type Place = { item: FormItem; form: FormItem[]; table?: FormItem };

export type SettingProps = Place & { set: (change: Partial<FormItem>) => void };

/** A column's key is "table.column". */
export const keyOf = ({ item, table }: Pick<Place, "item" | "table">) =>
  table ? `${table.field}.${item.field}` : item.field;

export const placesOf = (form: FormItem[]): Place[] =>
  form.flatMap((item) => [
    { item, form },
    ...(item.columns ?? []).map((column) => ({ item: column, form, table: item })),
  ]);
