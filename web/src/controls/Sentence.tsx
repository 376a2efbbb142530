import { fieldName } from "../builder/fieldName";
import { useNamer } from "../graph/ConditionText";
import { describeCondition } from "../graph/condition";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { useForms } from "./useForms";
import { type Control, describeBar, useApprovals } from "./words";

/** A control in words, also while it is being written. */
export function Sentence({ control }: { control: Partial<Control> }) {
  const [flowCodes, bars, covers] = [control.flowCodes ?? [], control.bars ?? [], control.covers ?? []];
  const { flowName, known } = useForms(flowCodes);
  const condition = describeCondition(control.when, known, useNamer([control.when], known));
  const flows = formatList(flowCodes.map(flowName));
  const ofFlows = condition ? t("controls.ofFlowsWhere", { flows, condition }) : t("controls.ofFlows", { flows });
  const parts = { requests: flows ? ofFlows : t("controls.allRequests"), approvals: useApprovals(control) };
  const barred = bars.map((bar) => describeBar(bar, known)).join(t("controls.nor"));
  const rule = barred ? t("controls.sentenceBarring", { ...parts, barred }) : t("controls.sentence", parts);
  const fields = formatList(covers.map((field) => fieldName(known, field)));
  return <p className="text">{fields ? t("controls.sentenceCovering", { rule, fields }) : rule}</p>;
}
