import { api } from "../api/client";
import type { Detail } from "../api/types";
import { t, word } from "../i18n";
import { Card } from "../ui/Page";
import { Pill } from "../ui/Pill";
import { Answer, AskButton } from "./Answer";
import { useOffered, useQuestion } from "./useHelper";

const riskTones = { low: "green", medium: "amber", high: "red" } as const;

/** A summary of the request for any reader, and its risk for someone who must decide. */
export function RequestHelp({ request: { instanceId, myTasks } }: { request: Detail }) {
  const taskId = myTasks.find((task) => task.allowedActions.includes("approve"))?.taskId ?? 0;
  const summarises = useOffered("instance-summary");
  const assesses = useOffered("risk-check") && taskId > 0;
  const summary = useQuestion((regenerate) =>
    api.post("/workflow/ai/instance-summary/{instanceId}", { path: { instanceId }, query: { regenerate } }),
  );
  const risk = useQuestion((regenerate) =>
    api.post("/workflow/ai/risk-check/{taskId}", { path: { taskId }, query: { regenerate } }),
  );
  if (!summarises && !assesses) return null;
  return (
    <Card title={t("ai.title")}>
      <div className="row">
        {summarises && <AskButton question={summary}>{t("ai.summarise")}</AskButton>}
        {assesses && <AskButton question={risk}>{t("ai.assess")}</AskButton>}
      </div>
      <Answer question={summary}>{(reply) => <p>{reply.summary}</p>}</Answer>
      <Answer question={risk}>
        {({ level, explanation, advice }) => (
          <>
            <p>
              {level && <Pill tone={riskTones[level]}>{word("risk", level)}</Pill>} {explanation}
            </p>
            <p>{advice}</p>
          </>
        )}
      </Answer>
    </Card>
  );
}
