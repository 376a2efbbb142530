import { faultsOf } from "../api/client";
import type { FormItem, FormValues } from "../api/types";
import { t } from "../i18n";
import { fieldTypeOf } from "./fieldTypes";
import { isBlank, isComputed, rowsOf, valueIn } from "./values";

/** Messages by the API's path of a value, such as "formContent.lines[0].quantity". */
export type Errors = Record<string, string>;

export const formPath = "formContent";

/** Finds the required fields that are empty, and text that could not be read. The rest is left to the server. */
export function findErrors(items: FormItem[], values: FormValues, path = formPath): Errors {
  const errors: Errors = {};
  for (const item of items.filter((item) => !isComputed(item))) {
    const [value, at] = [valueIn(values, item.field), `${path}.${item.field}`];
    const { untouched, problem } = fieldTypeOf(item);
    const error = item.required && isBlank(untouched ?? value) ? t("common.required") : problem?.(value);
    if (error) errors[at] = error;
    for (const [index, row] of rowsOf(value).entries()) {
      if (!isBlank(row)) Object.assign(errors, findErrors(item.columns ?? [], row, `${at}[${index}]`));
    }
  }
  return errors;
}

/** What to send: only the form's own fields, with an untouched switch as the "no" that it shows. */
export function toContent(items: FormItem[], values: FormValues): FormValues {
  return Object.fromEntries(
    items
      .filter((item) => !isComputed(item))
      .map((item) => {
        const value = valueIn(values, item.field);
        const { untouched } = fieldTypeOf(item);
        if (untouched !== undefined) return [item.field, value ?? untouched];
        // An empty row stays, so that the server's errors count rows as the screen does.
        if (item.columns?.length)
          return [item.field, rowsOf(value).map((row) => (isBlank(row) ? {} : toContent(item.columns ?? [], row)))];
        return [item.field, isBlank(value) ? null : value];
      }),
  );
}

export const errorsOf = (error: unknown): Errors =>
  Object.fromEntries(faultsOf(error).map((fault) => [fault.path, fault.message]));

/** Whether an error's path lies in one of these fields. */
export const isAbout = (items: FormItem[], path: string) =>
  items.some(({ field }) => `${path}[`.startsWith(`${formPath}.${field}[`));

/** Drops the errors of a value that has been changed. */
export function without(errors: Errors, path: string): Errors {
  return Object.fromEntries(Object.entries(errors).filter(([at]) => at !== path && !at.startsWith(`${path}[`)));
}

/** Drops the errors that a change to this field may have mended: its own, and those of the fields that read others. */
export function afterEdit(errors: Errors, items: FormItem[], field: string): Errors {
  const reads = (item: FormItem) => isComputed(item) || !!item.uniqueBy || !!item.showWhen;
  const paths = items.filter((item) => item.field === field || reads(item)).map((item) => `${formPath}.${item.field}`);
  const cells = items.flatMap((item) => item.columns ?? []).filter(isComputed);
  const isCell = (path: string) => cells.some((column) => path.endsWith(`].${column.field}`));
  return Object.fromEntries(Object.entries(paths.reduce(without, errors)).filter(([path]) => !isCell(path)));
}

export function focusFirstError() {
  requestAnimationFrame(() => {
    const field = document.querySelector(".field > [role=alert]")?.parentElement;
    field?.scrollIntoView({ block: "center" });
    field?.querySelector<HTMLElement>("input:not([type=file]), textarea, button")?.focus({ preventScroll: true });
  });
}
