import type { Checked } from "../analysis/Findings";
import { useTrial } from "../analysis/useTrial";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { allLinks } from "../graph/implied";
import { t } from "../i18n";
import { type Draft, definitionOf } from "./draft";

/** A finding with the key of its node or link, and the keys of those that its example passes. */
export type Placed = Schemas["Finding"] & { key?: string; lights?: string[] };

/** What to check or try. Where nodes lie does not matter, and a missing name must not hide every other finding. */
export const trialOf = (draft: Draft) => ({
  ...definitionOf(draft),
  flowName: draft.settings.flowName || t("flows.add"),
  designJson: undefined,
});

/** Checks a draft whenever it comes to rest. */
export function useCheck(draft: Draft) {
  const links = allLinks(draft).map(({ key, source, target, implied }) => ({ key, source, target, implied }));
  return useTrial("check", { flow: trialOf(draft), links }, async ({ flow, links }) => {
    const { findings, complete } = await api.post("/workflow/definition/check", { body: flow });
    const keyOf = (id?: number | null) => flow.nodes?.find((node) => node.nodeId === id)?.nodeKey;
    const between = (from?: number | null, to?: number) => {
      const [source, target] = [keyOf(from), keyOf(to)];
      return links.filter((link) => link.source === source && link.target === target);
    };
    const place = (finding: Schemas["Finding"]): Placed => {
      const drawn = between(finding.nodeId, finding.targetNodeId).find((link) => !link.implied);
      const taken = finding.pathLinks?.flatMap((link) => between(link.sourceNodeId, link.targetNodeId)) ?? [];
      const lights = finding.path?.flatMap((id) => keyOf(id) ?? []).concat(taken.map((link) => link.key));
      return { ...finding, key: drawn?.key ?? keyOf(finding.nodeId), lights };
    };
    return { complete, findings: findings.map(place), flow: flow as Checked };
  });
}

export type Check = ReturnType<typeof useCheck>;
