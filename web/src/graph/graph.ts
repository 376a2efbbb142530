import type { FlowNode, Schemas } from "../api/types";

/** A link between node keys. Keys, unlike ids, stay the same across saves and versions. */
export type GraphLink = { key: string; source: string; target: string; condition?: unknown; implied?: boolean };

/** Links that leave one node are in the order in which they are tried. */
export type Graph = { nodes: FlowNode[]; links: GraphLink[] };

export type Point = { x: number; y: number };
export type Places = Record<string, Point>;

export const nodeSize = { width: 200, height: 64 };

export function graphOf(flow: { nodes: FlowNode[] | null; nodeLinks: Partial<Schemas["Link"]>[] | null }): Graph {
  const keys = new Map(flow.nodes?.map((node) => [node.nodeId, node.nodeKey]));
  const nodes = (flow.nodes ?? []).map(({ rejectTargetNodeId, ...node }) =>
    rejectTargetNodeId ? { ...node, rejectTargetKey: keys.get(rejectTargetNodeId) } : node,
  );
  const counts = new Map<string, number>();
  const links = (flow.nodeLinks ?? [])
    .toSorted((a, b) => (a.sort ?? 0) - (b.sort ?? 0))
    .map((link) => {
      const [source = "", target = ""] = [keys.get(link.sourceNodeId), keys.get(link.targetNodeId)];
      const ends = `${source}>${target}`;
      counts.set(ends, (counts.get(ends) ?? 0) + 1);
      return { key: `${ends}>${counts.get(ends)}`, source, target, condition: link.conditionJson ?? undefined };
    });
  return { nodes, links };
}

export const linksFrom = (graph: Graph, key: string) => graph.links.filter((link) => link.source === key);

export const nodeAt = (graph: Graph, key: string) => graph.nodes.find((node) => node.nodeKey === key);
