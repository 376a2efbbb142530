import type { ComponentType } from "react";
import { textOf } from "../../api/json";
import type { FormItem, FormValues } from "../../api/types";
import { t } from "../../i18n";
import type { Control } from "../../ui/Field";
import type { Directory } from "../../ui/Picker";
import type { Notation } from "../typing/notation";

/** Messages by the API's path of a value. */
type Errors = Record<string, string>;

export type FieldsProps = {
  items: FormItem[];
  values: FormValues;
  onChange: (field: string, value: unknown) => void;
  /** The same record as the server has worked it out. */
  results?: FormValues;
  errors?: Errors;
  path?: string;
  /** The key of the table whose row this is. */
  table?: string;
};

export type InputProps = {
  item: FormItem;
  /** As the server names it: a key, or "lines.item" for a column. */
  name: string;
  control: Control;
  value: unknown;
  onChange: (value: unknown) => void;
  /** Changes the value as it is by then. For what ends later than it began, such as an upload. */
  update: (change: (value: unknown) => unknown) => void;
  /** For a type that holds fields of its own: their controls, their errors under its path, and their results. */
  nested: { Fields: ComponentType<FieldsProps>; errors: Errors; path: string; result: unknown };
};

export type ViewProps = {
  item: FormItem;
  value: unknown;
  /** In a table, the values of its whole column. */
  column?: unknown[];
  /** For a type that holds fields of its own: how to show them. */
  nested: { Value: ComponentType<Omit<ViewProps, "nested">>; isNumeric: (item: FormItem) => boolean };
};

/** All that the browser knows of a type of field. Its name is in the catalogue's itemType. */
export type FieldType = {
  Input: ComponentType<InputProps>;
  /** Shows a value that is not blank. */
  View: ComponentType<ViewProps>;
  /** What to say under the control. */
  hint?: (item: FormItem) => string | undefined;
  /** What is wrong with a value that holds text which could not be read. */
  problem?: (value: unknown) => string | undefined;
  /** What the control shows before it is touched. With one, the field is never empty. */
  untouched?: unknown;
  /** It holds ids from this directory. */
  directory?: Directory;
  /** As a table's column, it can be added up. */
  numeric?: boolean;
  /** The keys of a form item that only some types heed, and what they start as. */
  settings?: Partial<FormItem>;
  /** The operators that make sense in a condition, the likeliest first. */
  operators: [number, ...number[]];
  /** How a condition's constant is written, if not as text or as one of the item's options. */
  constant?: {
    notation?: Notation;
    options?: { value: string; label: string }[];
    initial?: string;
    inWords?: (constant: string) => string;
  };
};

/** The hint of a list, whose min and max count its entries. */
export function countOf({ min, max }: FormItem) {
  const [low, high] = [textOf(min), textOf(max)];
  if (low && high) return t("form.entriesBetween", { low, high });
  return (low && t("form.entriesAtLeast", { low })) || (high && t("form.entriesAtMost", { high })) || undefined;
}

/** The props that any Ant Design control takes from a field. */
export const lookOf = ({ item, control }: InputProps) => ({
  ...control,
  status: control["aria-invalid"] && ("error" as const),
  placeholder: item.placeholder,
  "aria-required": item.required,
});

/** The props of a control that holds its value as text. */
export const textPropsOf = (props: InputProps) => ({
  ...lookOf(props),
  value: textOf(props.value),
  onChange: (event: { target: { value: string } }) => props.onChange(event.target.value),
});

/** The props of a TypedInput. */
export const typedPropsOf = (props: InputProps) => ({
  ...lookOf(props),
  value: textOf(props.value),
  onChange: props.onChange,
});
