import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Definition } from "../api/types";
import { nodeAt } from "../graph/graph";
import { compare } from "../versions/compare";
import { type Draft, definitionOf, draftOf, newDraft } from "./draft";
import { changeNode, followRenaming, remove } from "./edits";
import { Access, accessOf, withAccess } from "./permissions";

const example = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../../definitions/examples/${name}.json`, import.meta.url), "utf8"));
const stored = (draft: Draft) => JSON.parse(JSON.stringify(definitionOf(draft))) as Definition;

test.each(["leave", "expense", "purchase", "onboarding"])(
  "the %s example passes through the designer unchanged",
  (name) => {
    const draft = draftOf(example(name));
    expect(compare(example(name), stored(draft)).identical).toBe(true);
    expect(new Set(Object.values(draft.places).map(({ x, y }) => `${x} ${y}`)).size).toBe(draft.nodes.length);
  },
);

test("a new approval waits for an administrator if nobody is found", () => {
  expect(newDraft().nodes.find((node) => node.nodeType === 1)?.emptyApproverStrategy).toBe(2);
});

test("a comparison matches nodes by key, although their ids move", () => {
  const before = draftOf(example("expense"));
  const after = changeNode(remove(before, "finance"), "director", { signType: 1 });
  const { nodes, links } = compare(stored(before), stored(after));
  expect(nodes.map(({ key, change, properties }) => [key, change, ...properties])).toEqual([
    ["director", "changed", "signType"],
    ["finance", "removed"],
  ]);
  expect(links.filter(({ change }) => change === "added").map(({ after }) => [after?.source, after?.target])).toEqual([
    ["manager", "size"],
  ]);
});

test("conditions and permissions follow a field's new key", () => {
  const draft = followRenaming(draftOf(example("purchase")), { from: "total", to: "sum" });
  expect(nodeAt(draft, "directors")?.conditionField).toBe("sum");
  expect(nodeAt(draft, "finance")?.fieldPermissions).toEqual([{ permissionType: 2, fieldKeys: "sum" }]);
});

test("a node that lists its visible fields goes on hiding the others", () => {
  const { items } = draftOf(example("leave"));
  const node = {
    nodeKey: "a",
    nodeName: "A",
    nodeType: 1 as const,
    fieldPermissions: [{ permissionType: Access.read, fieldKeys: "kind" }],
  };
  const changed = { ...node, fieldPermissions: withAccess(node, items, "days", Access.edit) };
  expect(["kind", "days", "reason", "addedLater"].map((field) => accessOf(changed, field))).toEqual([
    Access.read,
    Access.edit,
    Access.hide,
    Access.hide,
  ]);
});
