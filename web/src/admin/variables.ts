import type { FormItem } from "../api/types";
import { choices, t } from "../i18n";
import { type Option, tellApart } from "../ui/options";

/** The value is what stands between a placeholder's braces. */
export type Variable = Option<string>;

export const scheduleVariables = choices("variable", ["date", "datetime"]) as Variable[];

const ofRequest = [
  ...(choices("variable", ["title", "status", "instanceId", "initiator", "initiatorId"]) as Variable[]),
  { value: "system.number", label: t("request.number") },
  { value: "system.businessKey", label: t("admin.businessKey") },
];

/** What a rule can read of a request with this form. */
export function ruleVariables(items: FormItem[]): Variable[] {
  const fields = items.flatMap(({ field, label, columns }) => [
    { value: `formData.${field}`, label: label || field },
    ...(columns ?? []).map((column) => ({
      value: `formData.${field}.0.${column.field}`,
      label: t("picker.firstRow", { table: label || field, column: column.label || column.field }),
    })),
  ]);
  return tellApart([...fields, ...ofRequest]);
}

/** Whether the end of this text is in a JSON document, and outside its strings. */
const isBareJson = (before: string) =>
  /^\s*(\[|\{(?!\{))/.test(before) && !before.replace(/"(\\.|[^"\\])*"/g, "").includes('"');

/** Puts a variable in place of the selection, and says where the cursor goes. JSON takes it only in quotes. */
export function withVariable(text: string, [from, to]: [number, number], name: string, mayBeJson = false) {
  const before = text.slice(0, from);
  const quote = mayBeJson && isBareJson(before) ? '"' : "";
  const head = `${before}${quote}{{${name}}}${quote}`;
  return { text: head + text.slice(to), cursor: head.length };
}
