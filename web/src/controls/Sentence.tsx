import type { FormItem } from "../api/types";
import { fieldName } from "../builder/fieldName";
import { useNamer } from "../graph/ConditionText";
import { type Condition, constantsOf, describeCondition, isGroup, readCondition, takesList } from "../graph/condition";
import { t } from "../i18n";
import { formatDecimal, formatList } from "../i18n/format";
import { useForms } from "./useForms";
import { type Control, describeBar, useApprovals } from "./words";

/** A limit is the heart of a control, and 500000 is too like 50000. */
function withGroupedDigits(condition: Condition, items: FormItem[]): Condition {
  if (isGroup(condition))
    return { ...condition, conditions: condition.conditions.map((part) => withGroupedDigits(part, items)) };
  const isNumber = items.some(({ field, type }) => field === condition.field && type === "number");
  if (!isNumber) return condition;
  const constants = constantsOf(condition).map((text) => formatDecimal(text));
  return { ...condition, value: takesList(condition.op) ? JSON.stringify(constants) : (constants[0] ?? "") };
}

/** A control in words, also while it is being written. */
export function Sentence({ control }: { control: Partial<Control> }) {
  const [flowCodes, bars, covers] = [control.flowCodes ?? [], control.bars ?? [], control.covers ?? []];
  const { flowName, known } = useForms(flowCodes);
  const when = control.when && withGroupedDigits(readCondition(control.when), known);
  // Its numbers are in the reader's notation already.
  const items = known.map((item): FormItem => (item.type === "number" ? { ...item, type: "input" } : item));
  const condition = describeCondition(when, items, useNamer([control.when], known));
  const flows = formatList(flowCodes.map(flowName));
  const ofFlows = condition ? t("controls.ofFlowsWhere", { flows, condition }) : t("controls.ofFlows", { flows });
  const parts = { requests: flows ? ofFlows : t("controls.allRequests"), approvals: useApprovals(control) };
  const barred = bars.map((bar) => describeBar(bar, known)).join(t("controls.nor"));
  const rule = barred ? t("controls.sentenceBarring", { ...parts, barred }) : t("controls.sentence", parts);
  const fields = formatList(covers.map((field) => fieldName(known, field)));
  return <p className="text">{fields ? t("controls.sentenceCovering", { rule, fields }) : rule}</p>;
}
