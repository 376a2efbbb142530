import { expect, test } from "vitest";
import type { FormItem } from "../api/types";
import { suggest } from "./completion";
import { namesFor, withKeys, withLabels } from "./formulaNames";

const number = (field: string, label: string): FormItem => ({ field, label, type: "number" });
const lines: FormItem = { field: "lines", label: "Lines", type: "table", columns: [number("a", "Amount")] };
const form: FormItem[] = [
  number("a", "Advance"),
  number("field_1f", "Unit price"),
  number("field_2e", "数量"),
  number("odd", `It's [net] "cost"（元）`),
  number("one", "Twin"),
  number("two", "twin"),
  number("a-b", "Dashed"),
  { field: "trip", label: "Trip", type: "request" },
  lines,
];

test.each([
  ["round(field_1f * field_2e, 2)", "round([Unit price] * [数量], 2)"],
  ["sum(lines.a) - a", "sum([Lines: Amount]) - [Advance]"],
  [`when(odd > 1.5, "a [Advance] \\" a", 'a')`, `when([It's (net) "cost"（元）] > 1.5, "a [Advance] \\" a", 'a')`],
  ["one - two", "[Twin (one)] - [twin (two)]"],
  ["trip.a + a", "[Trip].a + [Advance]"],
  ["[$removed:Tax] + unknown", "[Tax (removed)] + unknown"],
])("%s is shown as %s, and stored as it was", (stored, shown) => {
  const names = namesFor(stored, form);
  expect(withLabels(stored, names)).toBe(shown);
  expect(withKeys(shown, names)).toBe(stored);
});

test("a column's formula means its own row first", () => {
  expect(withLabels("a / sum(lines.a)", namesFor("", form, lines))).toBe("[Amount] / sum([Lines: Amount])");
});

test.each([
  ["数量×【unit price 】", "field_2e×field_1f"],
  ["advance + field_1f", "a + field_1f"],
  ["[Dashed] + [Nothing] + [Twin]", "[Dashed] + [Nothing] + [Twin]"],
])("typing %s stores %s", (typed, stored) => {
  expect(withKeys(typed, namesFor("", form))).toBe(stored);
});

test.each([
  ["2 * unit p|", "2 * [Unit price]|"],
  ["2 * 【数|", "2 * [数量]|"],
  ["[Uni|t cost] + 1", "[Unit price]| + 1"],
  ["field_2| + 1", "[数量]| + 1"],
  ["1 + rou|", "1 + round(|)"],
  ["ma|x(1, 2)", "max|(1, 2)"],
  ["sum(amo|)", "sum([Lines: Amount]|)"],
  ["workdays([From, to], |)", 'workdays([From, to], "Office"|)'],
  ['workdays(a, "of|")', 'workdays(a, "Office"|)'],
  ['a == "uni|', undefined],
  ['a == "[uni|"', undefined],
  ["1 + a|", undefined],
  ["1 + 2|", undefined],
])("%s is completed to %s", (typed, completed) => {
  const text = typed.replace("|", "");
  const [first] = suggest(text, typed.indexOf("|"), namesFor("", form), ["Office"]).map((found) => {
    const cut = found.text.length - found.back;
    return `${text.slice(0, found.from)}${found.text.slice(0, cut)}|${found.text.slice(cut)}${text.slice(found.to)}`;
  });
  expect(first).toBe(completed);
});
