import { wordsOf } from "../api/json";
import { ApproverType, asksPeople, type FlowNode, type FormItem, NodeType } from "../api/types";
import { labelOf } from "../form/check";
import { t, word } from "../i18n";
import { formatList, joinFacts } from "../i18n/format";
import { describeCondition, ownCondition } from "./condition";

export const nameOf = (node: FlowNode | undefined) => node?.nodeName || word("nodeType", node?.nodeType);

export function describeApprovers({ approverType, approverId, approverNames }: FlowNode, items: FormItem[]): string {
  const kind = word("approverType", approverType);
  const ids = wordsOf(approverId);
  if (approverType === ApproverType.manager) return kind;
  if (ids.length === 0) return t("designer.nobody");
  const fields = items.filter((item) => ids.includes(item.field)).map(labelOf);
  const names = approverType === ApproverType.field ? fields : wordsOf(approverNames);
  const list = formatList(names.length > 0 ? names : ids);
  return approverType ? `${kind}: ${list}` : list;
}

/** The line under a node's name. */
export function describeNode(node: FlowNode, items: FormItem[]): string {
  if (!asksPeople(node)) return word("nodeHint", node.nodeType);
  const condition = describeCondition(ownCondition(node), items);
  return joinFacts(
    describeApprovers(node, items),
    node.nodeType === NodeType.approval && !!node.signType && word("signType", node.signType),
    condition && t("designer.onlyIf", { condition }),
  );
}
