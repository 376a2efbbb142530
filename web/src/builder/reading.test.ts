import { expect, test } from "vitest";
import type { Definition, FormItem } from "../api/types";
import { describeCondition } from "../graph/condition";
import { compare } from "../versions/compare";
import { withColumns, withKey } from "./identity";
import { readItems, withType } from "./items";
import { keyOf, type Place, placesOf } from "./place";
import { keyClash, readersOf } from "./reading";
import { editedForm } from "./references";
import { sampleOf } from "./sample";
import { adopt } from "./template";

const number = (field: string, more = {}) => ({ field, label: field.toUpperCase(), type: "number", ...more });
const lookup = (field: string) => ({ table: "t", take: "qty", where: [{ column: "qty", op: 5, field }] });
const form = readItems([
  number("qty"),
  number("min"),
  { field: "day", label: "Day", type: "date" },
  { field: "trip", label: "Trip", type: "request" },
  {
    field: "lines",
    label: "Lines",
    type: "table",
    columns: [number("qty"), number("cost", { formula: "qty * min" }), number("price", { lookup: lookup("qty") })],
  },
  number("total", { formula: `min(qty, min) + sum(lines.qty) + trip.qty + when(“qty” == 'qty', 1, 0)` }),
  number("cap", { lookup: lookup("qty") }),
  number("spent", { runningTotal: { of: "qty", by: ["$applicant.userId", "trip"], period: "year", dateField: "day" } }),
  { field: "note", label: "Note", type: "input", uniqueBy: ["day"] },
]);

const at = (items: FormItem[], key: string) => placesOf(items).find((place) => keyOf(place) === key) as Place;

function changed(key: string, change: (item: FormItem, siblings: FormItem[]) => FormItem[]) {
  const { item, table } = at(form, key);
  const inList = (items: FormItem[]) => items.flatMap((other) => (other === item ? change(item, items) : other));
  const inTable = (other: FormItem) => (other === table ? { ...table, columns: inList(table.columns ?? []) } : other);
  const edited = editedForm(form, table ? form.map(inTable) : inList(form));
  return { edited, get: (key: string) => at(edited, key).item };
}
const renamed = (key: string, to = "n") => changed(key, (item, siblings) => [withKey(item, to, siblings)]);
const removed = (key: string) => changed(key, () => []);

test("a field's new key reaches no text, function, column or other request's field of the same name", () => {
  const { get } = renamed("qty");
  expect(get("total").formula).toBe(`min(n, min) + sum(lines.qty) + trip.qty + when(“qty” == 'qty', 1, 0)`);
  expect([get("lines.cost").formula, get("lines.price").lookup]).toEqual(["qty * min", lookup("qty")]);
  expect([get("cap").lookup, get("spent").runningTotal?.of]).toEqual([lookup("n"), "n"]);
  expect(renamed("min").get("total").formula).toMatch(/^min\(qty, n\)/);
  expect(renamed("min").get("lines.cost").formula).toBe("qty * n");
  expect(renamed("trip").get("total").formula).toContain("+ n.qty +");
  expect(renamed("trip").get("spent").runningTotal?.by).toEqual(["$applicant.userId", "n"]);
  expect(renamed("day").get("spent").runningTotal?.dateField).toBe("n");
  expect(renamed("day").get("note").uniqueBy).toEqual(["n"]);
});

test("a column's or a table's new key is followed in the row and in the form", () => {
  const { get } = renamed("lines.qty");
  expect([get("lines.cost").formula, get("lines.price").lookup]).toEqual(["n * min", lookup("n")]);
  expect(get("total").formula).toContain("min(qty, min) + sum(lines.n) + trip.qty");
  expect(renamed("lines").get("total").formula).toContain("sum(n.qty)");
  expect(renamed("lines").get("n.cost").formula).toBe("qty * min");
});

test("a removed field stays marked, and no namesake takes its place", () => {
  expect(removed("lines.qty").get("lines.cost").formula).toBe("[$removed:Lines: QTY] * min");
  expect(removed("lines.qty").get("lines.price").lookup).toEqual(lookup("$removed:Lines: QTY"));
  expect(removed("trip").get("total").formula).toContain("+ [$removed:Trip] +");
  expect(removed("day").get("note").uniqueBy).toEqual(["$removed:Day"]);
  expect(removed("day").get("spent").runningTotal?.dateField).toBe("$removed:Day");
  expect(readersOf(at(form, "qty")).map(keyOf)).toEqual(["total", "cap", "spent"]);
  expect(readersOf(at(form, "lines")).map(keyOf)).toEqual(["total"]);
});

test.each([
  ["qty", "a-b", "notWord"],
  ["lines", "in", "notWord"],
  ["day", "a-b", undefined],
  ["min", "cost", "hides"],
  ["lines.price", "min", "hides"],
  ["lines.price", "day", undefined],
  ["qty", "cost", undefined],
])("the key of %s becoming %s is refused as %s", (key, to, clash) => {
  expect(keyClash(at(form, key), to)).toBe(clash);
});

test("a template that is added twice reads its own fields", () => {
  const { items } = adopt(form, form);
  const [qty, min, day, trip, lines] = items.map(({ field }) => field);
  expect(items[5]?.formula).toContain(`min(${qty}, ${min}) + sum(${lines}.qty) + ${trip}.qty`);
  expect(items[4]?.columns?.[1]?.formula).toBe(`qty * ${min}`);
  expect([items[6]?.lookup, items[8]?.uniqueBy]).toEqual([lookup(qty ?? ""), [day]]);
});

const differences = (after: FormItem[]) =>
  compare(...([form, after].map((formItems) => ({ formItems, nodes: [] })) as unknown as [Definition, Definition]))
    .items.flatMap(({ properties }) => properties)
    .sort();

test("a comparison takes any new key for one change, and sees a setting that is on at zero", () => {
  for (const { field } of withColumns(form)) expect(differences(renamed(field).edited), field).toEqual(["ownKey"]);
  const zeros = changed("qty", (item) => [{ ...item, scale: 0, default: 0, uniqueBy: [] }]);
  expect(differences(zeros.edited)).toEqual(["default", "scale", "uniqueBy"]);
  const respelt = changed("cap", (item) => [{ ...item, lookup: { all: false, ...item.lookup } as FormItem["lookup"] }]);
  expect(differences(respelt.edited)).toEqual([]);
});

test("a sample has what a field reads, directly or not, and nothing else", () => {
  const keysFor = (key: string) => withColumns(sampleOf(at(form, key))).map(({ field }) => field);
  expect(keysFor("lines.cost")).toEqual(["min", "lines", "lines.qty", "lines.cost"]);
  expect(keysFor("total")).toEqual(["qty", "min", "trip", "lines", "lines.qty", "total"]);
});

test.each<[FormItem["type"], FormItem["type"], object, object]>([
  ["number", "user", { min: 5, scale: 2, default: "7", formula: "a", uniqueBy: [] }, { uniqueBy: [] }],
  ["input", "textarea", { pattern: "a", default: "a", uniqueBy: [] }, { pattern: "a", default: "a" }],
  ["file", "image", { max: 3 }, { max: 3 }],
  ["date", "input", { default: "$today", lookup: lookup("a") }, {}],
  ["select", "radio", { optionsFrom: { table: "t" } }, { options: ["Option 1", "Option 2"] }],
  ["checkbox", "input", { options: ["a"], lookup: { all: true } }, { lookup: { all: false } }],
])("from %s to %s, only the settings that still apply are kept", (from, to, settings, kept) => {
  const common = { field: "a", label: "A" };
  expect(withType({ ...common, type: from, ...settings }, to)).toEqual({ ...common, type: to, ...kept });
});

test("a file's options may carry their labels, which a condition shows", () => {
  const [item] = readItems([{ options: [{ value: "a", label: "Alpha" }, "b"] }]);
  expect(item).toMatchObject({ options: ["a", "b"], optionLabels: { a: "Alpha" } });
  const condition = { field: "kind", op: 7, value: "a,b" };
  expect(describeCondition(condition, [{ ...(item as FormItem), field: "kind" }], String)).toBe(
    "kind is one of Alpha, b",
  );
});
