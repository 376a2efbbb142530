import type { FormItem } from "../api/types";
import { labelOf } from "../form/values";
import { fold } from "../i18n/fold";
import { tellApart } from "../ui/options";
import { fieldName, isRemoved } from "./fieldName";
import { bracketed, isBracketed, isWritable, namesIn, plain, replaceNames } from "./formulaText";
import { withColumns } from "./identity";

/** A field as a stored formula writes it, and as people read it. No two of a formula's have the same label. */
export type Name = { key: string; label: string; item?: FormItem };

/** The fields that a formula or a lookup names by a single key. A column's own row comes first, and hides the form. */
export function inScope(form: FormItem[], table?: FormItem): FormItem[] {
  const row = table?.columns ?? [];
  return [...row, ...form.filter(({ field }) => !row.some((column) => column.field === field))];
}

/** All that a formula can name. Related are the fields of other requests, keyed "trip.budget". */
export function namesFor(formula: string, form: FormItem[], table?: FormItem, related: FormItem[] = []): Name[] {
  const items = [...inScope(form, table), ...withColumns(form).filter((item) => !form.includes(item)), ...related];
  const removed = [...new Set(namesIn(formula))].filter((name) => isBracketed(name) && isRemoved(name.slice(1)));
  const options = [
    ...items.map((item) => ({ value: item.field, label: labelOf(item).trim() })),
    ...removed.map((name) => ({ value: name, label: fieldName([], name.slice(1, -1)) })),
  ];
  // Labels that differ only in the width of their signs are typed alike.
  const told = tellApart(options.map(({ value, label }) => ({ value, label: plain(bracketed(label)) })));
  return options.map(({ value, label }, index) => ({
    key: value,
    label: bracketed(told[index]?.label.endsWith("]") ? label : `${label} (${value})`),
    item: items[index],
  }));
}

/** A stored formula with labels in place of its keys. */
export function withLabels(formula: string, names: Name[]): string {
  const labelFor = (key: string) => names.find((name) => name.key === key)?.label;
  return replaceNames(formula, (name) => {
    const [field = "", member] = name.split(".");
    return labelFor(name) ?? (member && labelFor(field) ? `${labelFor(field)}.${member}` : name);
  });
}

const comparable = (label: string) => fold(plain(label).replace(/^\[\s*|\s*\]$/g, ""));

/** The formula to store for what was typed: keys, labels in brackets, or labels of one word without them. */
export function withKeys(typed: string, names: Name[]): string {
  return replaceNames(typed, (name) => {
    if (names.some(({ key }) => key === name)) return name;
    const key = names.find(({ label }) => comparable(label) === comparable(name))?.key;
    return key && (isBracketed(key) || isWritable(key)) ? key : name;
  });
}
