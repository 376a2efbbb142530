import type { Schemas } from "../api/types";
import { decides, NodeType, wordsFor } from "../graph/nodeKinds";
import { t, word } from "../i18n";
import { formatList } from "../i18n/format";
import { Pill } from "../ui/Pill";
import "./analysis.css";

type Step = Schemas["WayStep"];

const isLike = (a: Step, b: Step) =>
  (a.nodeKey === b.nodeKey || a.nodeName === b.nodeName) &&
  a.nodeType === b.nodeType &&
  a.approverIds.join() === b.approverIds.join();

const approves = (step: Step) => step.nodeType === NodeType.approval;

/** Who would be asked, in order. Beside another way, the steps that it lacks are marked instead of explained. */
export function Way({ way, beside }: { way: Schemas["Way"]; beside?: Schemas["Way"] }) {
  const steps = way.steps.map((step, key) => ({
    step,
    key,
    differs: beside && !beside.steps.some((other) => isLike(step, other)),
  }));
  const unseen = way.outcome === "approved" && !way.steps.some((step) => approves(step) && step.approvers.length > 0);
  return (
    <>
      {steps.length > 0 && (
        <ol className="way text">
          {steps.map(({ step, key, differs }) => (
            <li key={key} className={differs ? "differs" : undefined}>
              <strong>{step.nodeName}</strong>{" "}
              {!approves(step) && <Pill tone="grey">{word("nodeType", step.nodeType)}</Pill>}{" "}
              {step.approvers.length > 0 && `→ ${formatList(step.approvers.map((person) => person.nickName))}`}
              {decides(step) && step.approvers.length > 1 && ` (${word(wordsFor(step, "signType"), step.signType)})`}
              {differs && <span className="unseen"> {t("analysis.differs")}</span>}
              {(!beside || step.approvers.length === 0) && <p className="muted">{step.reason}</p>}
            </li>
          ))}
        </ol>
      )}
      {(unseen || way.outcome !== "approved") && (
        <p className="danger text">
          {unseen ? t("analysis.nobodyAsked") : word("outcome", way.outcome)} {way.refusal ?? way.unmet?.join(" ")}
        </p>
      )}
    </>
  );
}
