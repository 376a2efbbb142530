import { expect, test } from "vitest";
import type { FormItem, FormValues } from "../api/types";
import { afterEdit, findErrors, toContent } from "./check";
import { rewritten } from "./rows";
import { applying, problemsOf, resultsOf } from "./shown";
import type { Answer } from "./useEvaluation";

const number = (field: string, more?: Partial<FormItem>): FormItem => ({
  field,
  label: field,
  type: "number",
  ...more,
});
const lines = number("lines", { type: "table", columns: [number("qty"), number("amount", { formula: "qty * 2" })] });
const items = [lines, number("total", { sumOf: "lines.amount", required: true }), number("tip")];

const answerTo = (values: FormValues, formContent: FormValues, ...paths: string[]): Answer => ({
  values,
  data: { formContent, hiddenFields: [], problems: paths.map((path) => ({ path, message: path })) },
});

test("results and problems stay with their rows when one above is removed", () => {
  const [first, second] = [{ qty: "1" }, { qty: "2" }];
  const worked = { lines: [{ amount: 2 }, { amount: 4 }], total: 6 };
  const answer = answerTo({ lines: [first, second] }, worked, "formContent.lines[0].qty", "formContent.lines[1].qty");
  const now = { lines: [second, { qty: "1" }] };
  expect(resultsOf(items, now, answer)).toEqual({ lines: [{ amount: 4 }, {}], total: 6 });
  expect(problemsOf(items, now, answer)).toEqual({ "formContent.lines[0].qty": "formContent.lines[1].qty" });
});

test("a problem goes as soon as its value is changed, and a result's stays until the next answer", () => {
  const row = { qty: "1" };
  const paths = ["formContent.lines[0].qty", "formContent.lines[0].amount", "formContent.tip"];
  const answer = answerTo({ lines: [row], tip: "5" }, {}, ...paths);
  const now = { lines: [rewritten(row, { qty: "2" })], tip: "5" };
  expect(Object.keys(problemsOf(items, now, answer))).toEqual(paths.slice(1));
});

test("half a number is no problem yet", () => {
  expect(problemsOf(items, { tip: "-" }, answerTo({ tip: "-" }, {}, "formContent.tip"))).toEqual({});
});

test("without an answer a conditional field is offered, and not required", () => {
  const conditional = [number("a", { required: true, showWhen: { field: "tip", op: 9 } })];
  expect(applying(conditional, undefined)).toMatchObject([{ field: "a", required: false }]);
  expect(applying(conditional, [])).toMatchObject([{ field: "a", required: true }]);
  expect(applying(conditional, ["a"])).toEqual([]);
});

test("what the server computes is neither asked for nor sent", () => {
  const values = { lines: [{ qty: "1", amount: 9 }], tip: "" };
  expect(findErrors(items, values)).toEqual({});
  expect(toContent(items, values)).toEqual({ lines: [{ qty: "1" }], tip: null });
});

test("an edit clears the refusals of its field and of computed ones, and leaves the rest", () => {
  const paths = ["formContent.tip", "formContent.total", "formContent.lines[0].amount", "formContent.lines[0].qty"];
  const errors = Object.fromEntries(paths.map((path) => [path, "No"]));
  expect(Object.keys(afterEdit(errors, items, "tip"))).toEqual(["formContent.lines[0].qty"]);
});
