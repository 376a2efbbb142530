import type { Checked } from "../analysis/Findings";
import { useTrial } from "../analysis/useTrial";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { type Draft, definitionOf } from "./draft";

/** A finding with the key of its node or link. */
export type Placed = Schemas["Finding"] & { key?: string };

/** What to check or try. Where nodes lie does not matter, and a missing name must not hide every other finding. */
export const trialOf = (draft: Draft) => ({
  ...definitionOf(draft),
  flowName: draft.settings.flowName || t("flows.add"),
  designJson: undefined,
});

/** Checks a draft whenever it comes to rest. */
export function useCheck(draft: Draft) {
  const links = draft.links.map(({ key, source, target }) => ({ key, source, target }));
  return useTrial("check", { flow: trialOf(draft), links }, async ({ flow, links }) => {
    const { findings, complete } = await api.post("/workflow/definition/check", { body: flow });
    const keyOf = (id?: number | null) => flow.nodes?.find((node) => node.nodeId === id)?.nodeKey;
    const place = (finding: Schemas["Finding"]): Placed => {
      const [source, target] = [keyOf(finding.nodeId), keyOf(finding.targetNodeId)];
      return { ...finding, key: links.find((link) => link.source === source && link.target === target)?.key ?? source };
    };
    return { complete, findings: findings.map(place), flow: flow as Checked };
  });
}

export type Check = ReturnType<typeof useCheck>;
