import { faultsOf } from "../api/client";
import type { Draft } from "./draft";

export type Tab = "settings" | "form" | "flow" | "permissions" | "check";

/** A fault that the server found, with where to show it. */
export type Problem = { path: string; message: string; tab: Tab; key?: string };

/** Places the faults of a refused draft. Paths count positions, which only the draft that was sent can turn into keys. */
export function problemsOf(error: Error, sent: Draft): Problem[] {
  const faults = faultsOf(error);
  return (faults.length > 0 ? faults : [{ path: "nodes", message: error.message }]).map((fault) => {
    const [, list, index] = /^(\w+)(?:\[(\d+)\])?/.exec(fault.path) ?? [];
    if (list === "nodes") return { ...fault, tab: "flow", key: sent.nodes[Number(index)]?.nodeKey };
    if (list === "nodeLinks") return { ...fault, tab: "flow", key: sent.links[Number(index)]?.key };
    return { ...fault, tab: list === "formItems" ? "form" : "settings" };
  });
}

export const messagesAt = (problems: Problem[], key: string) =>
  problems
    .filter((problem) => problem.key === key)
    .map((problem) => problem.message)
    .join(" ");
