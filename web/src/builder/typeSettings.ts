import { entryOf } from "../api/table";
import type { FormItem, Schemas } from "../api/types";

export type ColumnType = Schemas["DataColumn"]["type"];

/** What the builder may set on a type of field. The server has the same in its table of field types. */
type TypeSettings = {
  /** The keys of a form item that only some types heed, besides formula and lookup. */
  settings: (keyof FormItem)[];
  /** What a formula takes it for. Formulas read those that have one, and give all but lists. */
  kind?: "text" | "number" | "date" | "range" | "boolean" | "list";
  /** The types of a data table's column that a lookup can fill it from. */
  fedBy?: ColumnType[];
  /** The type of a data table's column that a lookup can compare it with. */
  comparesWith?: ColumnType;
};

const spelt: ColumnType[] = ["input", "number", "date"];
const single = ["default", "uniqueBy"] as const;
const bounds = ["min", "max"] as const;
const options = ["options", "optionLabels"] as const;
const text = { kind: "text", fedBy: spelt, comparesWith: "input" } as const;

const typeSettings: Record<FormItem["type"], TypeSettings> = {
  input: { ...text, settings: [...single, "pattern"] },
  textarea: { ...text, settings: ["default", "pattern"] },
  number: {
    settings: [...single, ...bounds, "scale", "sumOf", "runningTotal"],
    kind: "number",
    fedBy: ["number"],
    comparesWith: "number",
  },
  date: { settings: [...single], kind: "date", fedBy: ["date"], comparesWith: "date" },
  datetime: { settings: ["default"], comparesWith: "date" },
  daterange: { settings: [...single], kind: "range", comparesWith: "date" },
  select: { ...text, settings: [...single, ...options, "optionsFrom"] },
  radio: { ...text, settings: [...single, ...options] },
  checkbox: { ...text, settings: ["default", ...bounds, ...options, "optionsFrom"], kind: "list" },
  switch: { settings: ["default"], kind: "boolean", fedBy: ["switch"], comparesWith: "switch" },
  user: { settings: [...single, ...bounds, "userScope"], kind: "list", fedBy: ["user"], comparesWith: "user" },
  file: { settings: [...bounds], kind: "list" },
  image: { settings: [...bounds], kind: "list" },
  request: { settings: [...bounds, "uniqueBy", "flowCodes", "approvedOnly"], kind: "list" },
  table: { settings: [...bounds, "columns"], kind: "list" },
};

export const settingsOf = (type: FormItem["type"]): TypeSettings => entryOf(typeSettings, type) ?? { settings: [] };

/** Whether a setting, such as "options", has an effect on a field of this type. */
export function heeds(type: FormItem["type"], setting: keyof FormItem): boolean {
  const { settings, kind, fedBy } = settingsOf(type);
  if (setting === "formula") return !!kind && kind !== "list";
  return setting === "lookup" ? !!fedBy : settings.includes(setting);
}

/** The keys of a form item that depend on its type. */
export const typedSettings = new Set<string>([
  "formula",
  "lookup",
  ...Object.values(typeSettings).flatMap(({ settings }) => settings),
]);

export const holdsList = (item: Pick<FormItem, "type">) => settingsOf(item.type).kind === "list";

export const fitsColumn = (type: FormItem["type"]) => !heeds(type, "columns") && !heeds(type, "flowCodes");
