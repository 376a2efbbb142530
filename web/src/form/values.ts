import { isObject, listOf } from "../api/json";
import { entryOf } from "../api/table";
import type { FormItem, FormValues } from "../api/types";

export const labelOf = (item: FormItem) => item.label || item.field;

/** A field may be called "constructor", which every object seems to have. */
export const valueIn = (values: FormValues, field: string) =>
  Object.hasOwn(values, field) ? values[field] : undefined;

export const rowsOf = (value: unknown) => listOf(value).filter(isObject);

export function isBlank(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (Array.isArray(value) || isObject(value)) return Object.values(value).every(isBlank);
  return value === undefined || value === null;
}

/** The setting by which the server computes a field or column, if it does. */
export const computedBy = (item: FormItem) =>
  (["sumOf", "formula", "lookup", "runningTotal"] as const).find((setting) => item[setting]);

export const isComputed = (item: FormItem) => computedBy(item) !== undefined;

/** The fields that someone may write, with the computed ones that they see. */
export const offered = (items: FormItem[], writable: string[]) =>
  items.filter((item) => isComputed(item) || writable.includes(item.field));

/** What people read for one of a field's options. */
export const optionLabel = ({ optionLabels = {} }: FormItem, value: string) => entryOf(optionLabels, value) || value;

export const fieldOptions = (items: FormItem[]) => items.map((item) => ({ value: item.field, label: labelOf(item) }));

/** A flow without form items takes any object, and its keys then stand for the items. */
export function itemsOr(items: FormItem[] | null | undefined, records: FormValues[]): FormItem[] {
  if (items?.length) return items;
  return [...new Set(records.flatMap(Object.keys))].map((field) => ({ field, label: field, type: "input" }));
}

/** The defaults of a form's fields, or with a table's key those of a new row. */
export function firstValues(items: FormItem[], defaults: FormValues, table?: string): FormValues {
  const all = items.map(({ field }) => [field, valueIn(defaults, table ? `${table}.${field}` : field)] as const);
  return Object.fromEntries(all.filter(([, value]) => value !== undefined));
}
