import { textOf } from "../api/json";
import { entryOf } from "../api/table";
import type { FormItem, FormValues } from "../api/types";
import { type Errors, formPath } from "./check";
import { fieldTypeOf } from "./fieldTypes";
import { rowId } from "./rows";
import type { Answer, Evaluation } from "./useEvaluation";
import { isComputed, rowsOf, valueIn } from "./values";

// An answer is about the form as it was a moment ago. These lay it over the form as it is now.

/** The items that apply. While that is not known, a conditional one is offered, and left to the server to require. */
export function applying(items: FormItem[], hidden: string[] | undefined): FormItem[] {
  if (hidden) return items.filter((item) => !hidden.includes(item.field));
  return items.map((item) => (item.showWhen ? { ...item, required: false } : item));
}

/** The items, knowing the labels of the options that the form holds from data tables. */
export function labelled(items: FormItem[], labels: Evaluation["labels"] = {}, prefix = ""): FormItem[] {
  return items.map((item) => ({
    ...item,
    optionLabels: { ...item.optionLabels, ...entryOf(labels, prefix + item.field) },
    columns: item.columns && labelled(item.columns, labels, `${item.field}.`),
  }));
}

/** Where each row of a table stood when the question was asked, or -1. */
function placesOf(now: unknown, then: unknown) {
  const places = new Map(rowsOf(then).map((row, place) => [rowId(row), place]));
  return rowsOf(now).map((row) => places.get(rowId(row)) ?? -1);
}

/** The server's form, with each table's rows where they stand now. */
export function resultsOf(items: FormItem[], values: FormValues, answer?: Answer): FormValues {
  if (!answer) return {};
  return Object.fromEntries(
    items.map(({ field, columns }) => {
      const result = valueIn(answer.data.formContent, field);
      if (!columns?.length) return [field, result];
      const rows = rowsOf(result);
      return [field, placesOf(valueIn(values, field), valueIn(answer.values, field)).map((place) => rows[place] ?? {})];
    }),
  );
}

/** The server's problems with the values that are still there, under the paths that those have now. */
export function problemsOf(items: FormItem[], values: FormValues, answer?: Answer): Errors {
  const found = new Map(answer?.data.problems.map(({ path, message }) => [path, message]));
  const problems: Errors = {};
  function visit(items: FormItem[], now: FormValues, then: FormValues, pathNow: string, pathThen: string) {
    for (const item of items) {
      const [value, old] = [valueIn(now, item.field), valueIn(then, item.field)];
      const [at, was] = [`${pathNow}.${item.field}`, `${pathThen}.${item.field}`];
      const message = found.get(was);
      // Text that cannot be read may be half typed, and its control says so in its own time.
      const stands = () => isComputed(item) || (textOf(value) === textOf(old) && !fieldTypeOf(item).problem?.(value));
      if (message && stands()) problems[at] = message;
      const [rows, oldRows] = [rowsOf(value), rowsOf(old)];
      for (const [index, place] of placesOf(value, old).entries()) {
        const [row, oldRow] = [rows[index], oldRows[place]];
        if (row && oldRow) visit(item.columns ?? [], row, oldRow, `${at}[${index}]`, `${was}[${place}]`);
      }
    }
  }
  if (answer && found.size > 0) visit(items, values, answer.values, formPath, formPath);
  return problems;
}
