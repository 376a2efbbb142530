import { isObject, listOf, parseExact, textOf, wordsOf } from "../api/json";
import type { FormItem } from "../api/types";
import { t, word } from "../i18n";
import { newIdentity, newKey } from "./identity";
import { heeds, holdsList, settingsOf, typedSettings } from "./typeSettings";

export const firstOptions = () => [1, 2].map((number) => t("builder.option", { number }));

const spellsAlike = (a: FormItem, b: FormItem) =>
  settingsOf(a.type).kind === settingsOf(b.type).kind && heeds(a.type, "options") === heeds(b.type, "options");

/** Whether a setting that both types heed means the same for both. A bound on an amount is none on a count. */
function carries(setting: string, from: FormItem, to: FormItem): boolean {
  const [old, next] = [settingsOf(from.type), settingsOf(to.type)];
  if (setting === "default") return spellsAlike(from, to);
  if (setting === "lookup") return textOf(old.fedBy) === textOf(next.fedBy);
  return !["formula", "min", "max"].includes(setting) || old.kind === next.kind;
}

/** Gives an item another type, with only the settings that still apply. */
export function withType(item: FormItem, type: FormItem["type"]): FormItem {
  const applies = (key: string) =>
    !typedSettings.has(key) || (heeds(type, key as keyof FormItem) && carries(key, item, { ...item, type }));
  const next = { ...Object.fromEntries(Object.entries(item).filter(([key]) => applies(key))), type } as FormItem;
  if (next.lookup && !holdsList(next)) next.lookup = { ...next.lookup, all: false };
  if (heeds(type, "options") && !next.optionsFrom) next.options ??= firstOptions();
  if (heeds(type, "columns")) next.columns ??= [newItem("input")];
  return next;
}

export const newItem = (type: FormItem["type"]): FormItem =>
  withType({ field: newKey(), fieldId: newIdentity(), label: word("itemType", type), type, required: false }, type);

/** The API takes some parts as JSON or as text that holds JSON, and so may a file. */
export const unwrap = (value: unknown) =>
  typeof value === "string" ? (value.trim() ? parseExact(value) : undefined) : (value ?? undefined);

/** A file may write an option as {value, label}. */
function readOptions({ options, optionLabels }: Record<string, unknown>) {
  const storedOf = (option: unknown) => (isObject(option) ? textOf(option.value) : option);
  const labels = [
    ...Object.entries(isObject(optionLabels) ? optionLabels : {}),
    ...listOf(options).flatMap((option) => (isObject(option) && option.label ? [[option.value, option.label]] : [])),
  ].map(([value, label]) => [textOf(value).trim(), textOf(label)]);
  return {
    options: options ? wordsOf(Array.isArray(options) ? options.map(storedOf) : options) : undefined,
    optionLabels: labels.length > 0 ? Object.fromEntries(labels) : undefined,
  };
}

/** Makes sure of the parts that name other fields, which every edit of the form walks through. */
function readReferences({ sumOf, formula, lookup, runningTotal: total, uniqueBy }: Record<string, unknown>) {
  const matches = (where: unknown) =>
    listOf(where)
      .filter(isObject)
      .map((match) => ({ ...match, field: textOf(match.field) }));
  return {
    sumOf: textOf(sumOf) || undefined,
    formula: textOf(formula) || undefined,
    lookup: isObject(lookup) ? { ...lookup, where: matches(lookup.where) } : undefined,
    runningTotal: isObject(total)
      ? { ...total, of: textOf(total.of), by: wordsOf(total.by), dateField: textOf(total.dateField) || undefined }
      : undefined,
    uniqueBy: uniqueBy ? wordsOf(uniqueBy) : undefined,
  } as Partial<FormItem>;
}

/** Reads items from a template or a file. What else is wrong with them, the server says on saving. */
export function readItems(stored: unknown): FormItem[] {
  return listOf(unwrap(stored))
    .filter(isObject)
    .map((item) => ({
      ...item,
      field: String(item.field ?? ""),
      fieldId: item.fieldId ? String(item.fieldId) : undefined,
      label: String(item.label ?? ""),
      type: String(item.type) as FormItem["type"],
      placeholder: item.placeholder ? String(item.placeholder) : undefined,
      ...readOptions(item),
      ...readReferences(item),
      default: item.default ?? undefined,
      scale: (item.scale ?? undefined) as FormItem["scale"],
      showWhen: unwrap(item.showWhen),
      columns: item.columns ? readItems(item.columns) : undefined,
    }));
}
