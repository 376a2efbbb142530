import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Definition, FormItem } from "../api/types";
import { withKey } from "../builder/identity";
import { newItem, withType } from "../builder/items";
import { editedForm } from "../builder/references";
import { adopt } from "../builder/template";
import { Access, applicantAccess, withApplicantAccess } from "../form/permissions";
import { nodeAt } from "../graph/graph";
import { compare } from "../versions/compare";
import { type Draft, definitionOf, draftOf } from "./draft";
import { changeLink, changeNode, changeSettings } from "./edits";
import { changeForm } from "./formEdits";
import { reapprovingRoutes } from "./reapproval";

const example = (name: string) =>
  draftOf(JSON.parse(readFileSync(new URL(`../../../definitions/examples/${name}.json`, import.meta.url), "utf8")));
const stored = (draft: Draft) => JSON.parse(JSON.stringify(definitionOf(draft))) as Definition;

type Change = (items: FormItem[]) => FormItem[];

const edited = (draft: Draft, ...changes: Change[]) =>
  changes.reduce((old, change) => changeForm(old, editedForm(old.items, change(old.items))), draft);
const changing =
  (key: string, change: (item: FormItem, siblings: FormItem[]) => FormItem): Change =>
  (items) =>
    items.map((item) => (item.field === key ? change(item, items) : item));
const renaming = (from: string, to: string) => changing(from, (item, siblings) => withKey(item, to, siblings));
const removing =
  (key: string): Change =>
  (items) =>
    items.filter(({ field }) => field !== key);
const adding =
  (field: string): Change =>
  (items) => [...items, { ...newItem("number"), field }];
const inLines = (change: Change) => changing("lines", (table) => ({ ...table, columns: change(table.columns ?? []) }));

function differences(before: Draft, after: Draft) {
  const { nodes, links, items, settings } = compare(stored(before), stored(after));
  return [...nodes, ...links, ...items, ...settings].map(({ key, change, properties }) =>
    [key, change, ...properties].join(" ").trim(),
  );
}

test("every kind of reference follows a field's new key", () => {
  const renamed = (name: string, from: string) => edited(example(name), renaming(from, "new"));
  expect(nodeAt(renamed("purchase", "total"), "directors")?.conditionField).toBe("new");
  expect(nodeAt(renamed("purchase", "total"), "finance")?.fieldPermissions?.[0]?.fieldKeys).toBe("new");
  expect(nodeAt(renamed("onboarding", "newHire"), "manager")?.subjectField).toBe("new");
  expect(nodeAt(renamed("onboarding", "salary"), "hr")?.requiredFields).toEqual(["new"]);
  expect(renamed("onboarding", "salary").settings.applicantFieldPermissions?.[0]?.fieldKeys).toBe("new,bankAccount");
  expect(renamed("leave", "kind").items.at(-1)?.showWhen).toMatchObject({ field: "new" });
  expect(renamed("expense", "lines").items[3]?.sumOf).toBe("new.amount");
  expect(edited(example("expense"), inLines(renaming("amount", "new"))).items[3]?.sumOf).toBe("lines.new");
});

test("what may be corrected follows a field's new key, and loses a removed one", () => {
  const draft = changeNode(example("purchase"), "finance", { correctableFields: ["total", "$title"] });
  const after = (change: Change) => nodeAt(edited(draft, change), "finance")?.correctableFields;
  expect(after(renaming("total", "new"))).toEqual(["new", "$title"]);
  expect(after(removing("total"))).toEqual(["$title"]);
});

test.each(["leave", "expense", "purchase", "contract", "onboarding"])(
  "a new key is the one difference, whichever field of the %s example gets it",
  (name) => {
    const draft = example(name);
    for (const { field } of draft.items) {
      const renamed = edited(draft, renaming(field, "new"));
      expect(differences(draft, renamed)).toEqual(["new changed ownKey"]);
      expect(differences(renamed, draft)).toEqual([`${field} changed ownKey`]);
      expect(differences(draft, edited(renamed, renaming("new", field)))).toEqual([]);
    }
  },
);

test("what named a removed field does not pass to another with its key", () => {
  const purchase = edited(example("purchase"), removing("total"), adding("total"));
  expect(nodeAt(purchase, "directors")?.conditionField).toMatch(/^\$removed:/);
  expect(nodeAt(purchase, "finance")?.fieldPermissions?.[0]?.fieldKeys).toBe("");
  const sumAfter = (...changes: Change[]) => edited(example("expense"), ...changes).items[3]?.sumOf;
  expect(sumAfter(inLines(removing("amount")), inLines(adding("amount")))).toMatch(/^\$removed:/);
  expect(sumAfter(changing("lines", (table) => withType(table, "input")))).toMatch(/^\$removed:/);
});

test("a field that is added after one was made read-only is the applicant's to fill in", () => {
  const draft = example("leave");
  const applicantFieldPermissions = withApplicantAccess([], draft.items, "days", Access.read);
  const { settings } = edited(
    changeSettings(draft, { applicantFieldPermissions }),
    adding("later"),
    renaming("days", "n"),
  );
  const access = (key: string) => applicantAccess(settings.applicantFieldPermissions, key);
  expect(["later", "n"].map(access)).toEqual([Access.edit, Access.read]);
});

test("a template's fields all arrive, and its total stays with its own table", () => {
  const { items: template } = example("expense");
  const first = adopt(template, []);
  expect(first.items.map(({ field }) => field)).toEqual(template.map(({ field }) => field));
  const { items, rekeyed } = adopt(first.items, first.items);
  expect(rekeyed).toHaveLength(template.length);
  const all = [...first.items, ...items];
  expect(new Set(all.flatMap(({ field, fieldId }) => [field, fieldId])).size).toBe(all.length * 2);
  expect(items[3]?.sumOf).toBe(`${items.find(({ columns }) => columns)?.field}.amount`);
});

test("a comparison sees order, a column's settings, and another field under the same key", () => {
  const draft = example("expense");
  const after = (...changes: Change[]) => differences(draft, edited(draft, ...changes));
  expect(after((items) => items.toReversed())).toEqual(["changed fieldOrder"]);
  const leave = example("leave");
  expect(
    differences(
      leave,
      edited(leave, (items) => [...adding("new")([]), ...items]),
    ),
  ).toEqual(["new added"]);
  expect(after(inLines((columns) => columns.toReversed()))).toEqual(["lines changed columnOrder"]);
  expect(after(inLines(changing("amount", (item) => ({ ...item, max: 0 }))))).toEqual(["lines.amount changed max"]);
  const replaced = { ...draft, items: inLines(changing("amount", (item) => ({ ...item, fieldId: "x" })))(draft.items) };
  expect(differences(draft, replaced)).toEqual([
    "lines.amount added",
    `${draft.items[3]?.field} changed sumOf`,
    "lines.amount$gone removed",
  ]);
});

test("what is approved again follows the fields that route, their keys and the author's choice", () => {
  const listed = (draft: Draft) => draft.settings.reapproveFields;
  const drawn = reapprovingRoutes(example("purchase"));
  expect(listed(drawn)).toContain("total");
  expect(listed(edited(drawn, renaming("total", "new")))).toContain("new");
  expect(listed(edited(drawn, removing("total")))).toEqual(listed(drawn)?.filter((key) => key !== "total"));

  const emptied = reapprovingRoutes(changeSettings(drawn, { reapproveFields: [] }), drawn);
  const key = drawn.links.find((link) => !link.condition)?.key ?? "";
  const routing = (draft: Draft, field: string) =>
    reapprovingRoutes(changeLink(draft, key, { condition: { field, op: 9, value: "" } }), draft);
  expect(listed(routing(emptied, "one"))).toEqual(["one"]);
  expect(listed(routing(routing(emptied, "one"), "two"))).toEqual(["two"]);
  expect(listed(routing(routing(emptied, "one"), "$applicant.deptId"))).toEqual([]);
});
