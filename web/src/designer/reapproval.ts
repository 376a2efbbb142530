import { wordsOf } from "../api/json";
import { isRemoved } from "../builder/fieldName";
import { Applicant, comparisonsOf, ownCondition, readCondition } from "../graph/condition";
import type { Draft } from "./draft";
import { changeSettings } from "./edits";

const outsideForm: string[] = ["", ...Object.values(Applicant)];

/** The fields that links and nodes' own conditions read. */
function routingFields({ links, nodes }: Draft): string[] {
  return [...links.map((link) => link.condition), ...nodes.map(ownCondition)]
    .flatMap((condition) => (condition ? comparisonsOf(readCondition(condition)) : []))
    .map(({ field }) => field)
    .filter((field) => !outsideForm.includes(field) && !isRemoved(field));
}

/**
 * Has a field approved again from when it begins to route until it stops. What the author has added or taken out
 * meanwhile stays so. Without an earlier draft, every field that routes has just begun to.
 */
export function reapprovingRoutes(draft: Draft, earlier?: Draft): Draft {
  // An edited form has rekeyed the list itself, and an imported flow brings its own.
  if (earlier && earlier.items !== draft.items) return draft;
  const [was, is] = [earlier ? routingFields(earlier) : [], routingFields(draft)];
  const listed = wordsOf(draft.settings.reapproveFields);
  const kept = listed.filter((field) => is.includes(field) || !was.includes(field));
  const reapproveFields = [...new Set([...kept, ...is.filter((field) => !was.includes(field))])];
  return reapproveFields.join() === listed.join() ? draft : changeSettings(draft, { reapproveFields });
}
