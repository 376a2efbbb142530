import type { FlowNode, Schemas } from "../api/types";
import type { GraphLink } from "./graph";

/** Reads a round's events: what became of each node, and which links were taken. */
export function wayTaken(nodes: FlowNode[], links: GraphLink[], events: Partial<Schemas["Event"]>[]) {
  const keys = new Map(nodes.map((node) => [node.nodeId, node.nodeKey]));
  const states = new Map<string, string>();
  const taken = new Set<string>();
  // Events name no link. An arrival came from the latest node to finish that has a link to it.
  let finished: string[] = [];
  let justFinished = false;
  for (const { kind, nodeId, outcome } of events) {
    const key = keys.get(nodeId);
    if (key === undefined) continue;
    if (kind === "entered" || kind === "merged" || kind === "passed_over") {
      const entering = links.filter((link) => link.target === key);
      const source = finished.findLast((candidate) => entering.some((link) => link.source === candidate));
      const link = entering.find((candidate) => candidate.source === source);
      if (link) taken.add(link.key);
      states.set(key, kind === "passed_over" ? kind : "open");
    } else if (kind === "left") {
      states.set(key, outcome ?? "completed");
    }
    if (outcome === "cancelled") {
      // After a jump nothing that finished earlier leads on; after a link back, the node just left does.
      finished = justFinished ? finished.slice(-1) : [];
    } else {
      justFinished = outcome === "completed" || kind === "passed_over";
      if (justFinished) finished.push(key);
    }
  }
  return { states, taken };
}
