import { wordsOf } from "../api/json";
import { ApproverType, asksPeople, type FlowNode, type FormItem, NodeType, startsFromPerson } from "../api/types";
import { labelOf } from "../form/values";
import { t, word } from "../i18n";
import { formatList, joinFacts } from "../i18n/format";
import { describeCondition, type Namer, ownCondition } from "./condition";

export const nameOf = (node: FlowNode | undefined) => node?.nodeName || word("nodeType", node?.nodeType);

function describeSuperiors({ approverType, approverId, subjectField }: FlowNode, items: FormItem[]): string {
  const subject = items.find((item) => item.field === subjectField);
  const levels = approverType === ApproverType.manager ? 0 : Number(approverId);
  return joinFacts(
    subjectField
      ? `${subject ? labelOf(subject) : subjectField}: ${word("superior", approverType)}`
      : word("approverType", approverType),
    levels > 0 && t("designer.levelsUp", { levels }),
  );
}

export function describeApprovers(node: FlowNode, items: FormItem[]): string {
  if (startsFromPerson(node)) return describeSuperiors(node, items);
  const { approverType, approverId, approverNames } = node;
  const kind = word("approverType", approverType);
  const ids = wordsOf(approverId);
  if (ids.length === 0) return t("designer.nobody");
  const fields = items.filter((item) => ids.includes(item.field)).map(labelOf);
  const names = approverType === ApproverType.field ? fields : wordsOf(approverNames);
  const list = formatList(names.length > 0 ? names : ids);
  return approverType ? `${kind}: ${list}` : list;
}

/** The line under a node's name. */
export function describeNode(node: FlowNode, items: FormItem[], name: Namer): string {
  if (!asksPeople(node)) return word("nodeHint", node.nodeType);
  const condition = describeCondition(ownCondition(node), items, name);
  return joinFacts(
    describeApprovers(node, items),
    node.nodeType === NodeType.approval && !!node.signType && word("signType", node.signType),
    condition && t("designer.onlyIf", { condition }),
  );
}
