import { wordsOf } from "../api/json";
import type { FlowNode, FormItem } from "../api/types";
import { sourceOf } from "../graph/approverSources";
import { type Condition, isGroup, readCondition } from "../graph/condition";
import type { Graph } from "../graph/graph";
import { isRemoved, removedKey } from "./fieldName";
import { laterKeys, withColumns } from "./identity";

/** Says what to write in place of a key. A table's column is written "table.column". */
export type Rekey = (key: string) => string;

type Permissions = FlowNode["fieldPermissions"];

/** All of a flow that can name a field. */
export type Design = Graph & {
  items: FormItem[];
  settings: { applicantFieldPermissions?: Permissions; summaryFields?: unknown };
};

function inCondition(condition: Condition, rekey: Rekey): Condition {
  return isGroup(condition)
    ? { ...condition, conditions: condition.conditions.map((part) => inCondition(part, rekey)) }
    : { ...condition, field: rekey(condition.field) };
}

const inStored = (stored: unknown, rekey: Rekey) => (stored ? inCondition(readCondition(stored), rekey) : undefined);

export const rekeyItems = (items: FormItem[], rekey: Rekey): FormItem[] =>
  items.map((item) => ({ ...item, showWhen: inStored(item.showWhen, rekey), sumOf: item.sumOf && rekey(item.sumOf) }));

/**
 * Rewrites every reference to a field. A removed one leaves the lists that only say something about it. It stays
 * wherever dropping it would change a route or a total in silence, and there it stops publishing.
 */
export function rekeyDesign<D extends Design>(design: D, rekey: Rekey): D {
  const remaining = (keys: unknown) =>
    wordsOf(keys)
      .map(rekey)
      .filter((key) => !isRemoved(key));
  const inPermissions = (permissions: Permissions) =>
    permissions?.map((permission) => ({ ...permission, fieldKeys: remaining(permission.fieldKeys).join() }));
  const inNode = (node: FlowNode): FlowNode => ({
    ...node,
    conditionField: node.conditionField && rekey(node.conditionField),
    subjectField: node.subjectField && rekey(node.subjectField),
    approverId: sourceOf(node)?.namesFields ? wordsOf(node.approverId).map(rekey).join() : node.approverId,
    requiredFields: node.requiredFields && remaining(node.requiredFields),
    correctableFields: node.correctableFields && remaining(node.correctableFields),
    fieldPermissions: inPermissions(node.fieldPermissions),
  });
  const { items, nodes, links, settings } = design;
  return {
    ...design,
    items: rekeyItems(items, rekey),
    nodes: nodes.map(inNode),
    links: links.map((link) => ({ ...link, condition: inStored(link.condition, rekey) })),
    settings: {
      ...settings,
      summaryFields: remaining(settings.summaryFields),
      applicantFieldPermissions: inPermissions(settings.applicantFieldPermissions) ?? [],
    },
  };
}

/** Follows each field into an edited form. Gives nothing if every one still has its key. */
export function following(items: FormItem[], edited: FormItem[]): Rekey | undefined {
  const keys = laterKeys(items, edited);
  const moved = withColumns(items).filter(({ field }) => keys.get(field) !== field);
  const moves = new Map(moved.map((item) => [item.field, keys.get(item.field) ?? removedKey(item)]));
  return moves.size > 0 ? (key) => moves.get(key) ?? key : undefined;
}

/** An edited form, with its own sums and conditions following its fields. */
export function editedForm(items: FormItem[], edited: FormItem[]): FormItem[] {
  const rekey = following(items, edited);
  return rekey ? rekeyItems(edited, rekey) : edited;
}
