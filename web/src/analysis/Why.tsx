import type { FormItem, Schemas } from "../api/types";
import { optionLabel } from "../form/values";
import { ConditionText } from "../graph/ConditionText";
import { directoryOf, withApplicant } from "../graph/condition";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { Names } from "../ui/Picker";
import "./analysis.css";

/** Worded here rather than by the server, so that people, roles and departments have their names. */
function Seen({ seen, items }: { seen: Schemas["SeenComparison"]; items: FormItem[] }) {
  if (seen.hidden) return seen.message;
  const item = withApplicant(items).find(({ field }) => field === seen.field);
  const directory = directoryOf(item);
  // The server joins the options of a multiple choice by commas.
  const parts = item?.type === "checkbox" && item.optionLabels ? (seen.saw ?? "").split(",") : [seen.saw ?? ""];
  const saw = item ? formatList(parts.map((part) => optionLabel(item, part))) : seen.saw;
  return (
    <>
      <ConditionText condition={seen} items={items} /> · {t(seen.holds ? "analysis.holds" : "analysis.fails")} ·{" "}
      {t("analysis.saw")}{" "}
      {seen.saw && directory ? <Names kind={directory} ids={seen.saw.match(/\d+/g)} /> : saw || t("analysis.empty")}
    </>
  );
}

/** The choices that followed from one action: each link tried, and each person asked or left out. */
export function Why({ step, items }: { step: Schemas["TraceStep"]; items: FormItem[] }) {
  return (
    <details className="why text">
      <summary>{t("analysis.why")}</summary>
      <ul>
        {[...step.explanations.entries()].map(([key, { kind, nodeName, message, people, comparisons }]) => (
          <li key={key}>
            <strong>{nodeName}</strong> {message}
            {people.length > 0 && kind !== "control_bars" && (
              <p className="muted">→ {formatList(people.map((person) => person.nickName))}</p>
            )}
            {[...comparisons.entries()].map(([part, seen]) => (
              <p key={part} className="muted">
                <Seen seen={seen} items={items} />
              </p>
            ))}
          </li>
        ))}
      </ul>
    </details>
  );
}
