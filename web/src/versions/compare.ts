import { isObject, textOf } from "../api/json";
import type { Definition, FlowNode } from "../api/types";
import { readItems } from "../builder/items";
import type { Design } from "../builder/references";
import { settingsOff } from "../designer/draft";
import { isBlank } from "../form/values";
import { type Graph, type GraphLink, graphOf } from "../graph/graph";
import { aligned, orderOf, partsOf } from "./fields";

export type Change = "added" | "removed" | "changed";

/** One thing that differs. A changed one names the properties that do. */
export type Difference<T> = { key: string; change: Change; before?: T; after?: T; properties: string[] };

/** Ids are new in every version, and names of people are only a note of what their ids meant. */
const incidental = ["nodeId", "flowId", "approverNames", "defaultApproverName", "fieldId"];

/** The API leaves out some empty values and not others, and has its own order of keys. */
function settled(value: unknown): string {
  if (!value || isBlank(value)) return "";
  if (Array.isArray(value)) return textOf(value.map(settled));
  if (!isObject(value)) return textOf(value);
  const entries = Object.entries(value).map(([key, part]) => [key, settled(part)]);
  return textOf(entries.filter(([, part]) => part).sort());
}

/** The settings whose 0, false or empty list is not the same as none. */
const onAtZero = ["min", "max", "scale", "default", "uniqueBy"];

const differs = (name: string, a: unknown, b: unknown) =>
  onAtZero.includes(name) ? textOf(a) !== textOf(b) : settled(a) !== settled(b);

function differ<T extends object>(old: T[], recent: T[], keyOf: (thing: T) => string): Difference<T>[] {
  const byKey = (things: T[]) => new Map(things.map((thing) => [keyOf(thing), thing]));
  const [befores, afters] = [byKey(old), byKey(recent)];
  return [...new Set([...afters.keys(), ...befores.keys()])].flatMap((key): Difference<T>[] => {
    const [before, after] = [befores.get(key), afters.get(key)];
    if (!before || !after) return [{ key, before, after, change: before ? "removed" : "added", properties: [] }];
    const names = Object.keys({ ...before, ...after }).filter((name) => !incidental.includes(name));
    const properties = names.filter((name) => differs(name, before[name as keyof T], after[name as keyof T]));
    return properties.length > 0 ? [{ key, before, after, change: "changed", properties }] : [];
  });
}

export type RankedLink = GraphLink & { rank: number };

/** Ranks a link among those that leave its node in both versions, so that adding one does not change the others. */
function ranked({ links }: Graph, other: Graph): RankedLink[] {
  const shared = links.filter((link) => other.links.some(({ key }) => key === link.key));
  return links.map((link) => ({
    ...link,
    rank: shared.filter(({ source }) => source === link.source).indexOf(link) + 1,
  }));
}

const settingsOf = ({
  flowId,
  version,
  status,
  isDraft,
  isDelete,
  isCurrent,
  revision,
  createTime,
  updateTime,
  designJson,
  formItems,
  nodes,
  nodeLinks,
  ...settings
}: Definition) => ({ ...settingsOff, ...settings });

const designOf = (version: Definition) => ({
  ...graphOf(version),
  items: readItems(version.formItems),
  settings: settingsOf(version),
});

/** Compares two versions. Its graph holds the nodes and links of both. */
export function compare(before: Definition, after: Definition) {
  const [old, recent] = aligned(designOf(before), designOf(after));
  const nodes = differ<FlowNode>(old.nodes, recent.nodes, (node) => node.nodeKey);
  const links = differ(ranked(old, recent), ranked(recent, old), (link) => link.key);
  const items = differ(partsOf(old.items, recent.items), partsOf(recent.items, old.items), (item) => item.field);
  const ordered = (own: typeof old, other: Design) => [
    { ...own.settings, fieldOrder: orderOf(own.items, other.items) },
  ];
  const settings = differ(ordered(old, recent), ordered(recent, old), () => "");
  const gone = <T>(differences: Difference<T>[]) =>
    differences.flatMap(({ before, after }) => (before && !after ? [before] : []));
  const graph: Graph = { nodes: [...recent.nodes, ...gone(nodes)], links: [...recent.links, ...gone(links)] };
  const forms = { before: old.items, after: recent.items, both: [...recent.items, ...old.items] };
  const identical = [nodes, links, items, settings].flat().length === 0;
  return { graph, forms, nodes, links, items, settings, identical };
}
