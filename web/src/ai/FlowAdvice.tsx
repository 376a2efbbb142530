import { api } from "../api/client";
import type { Definition } from "../api/types";
import { t } from "../i18n";
import { Card } from "../ui/Page";
import { Answer, AskButton } from "./Answer";
import { useOffered, useQuestion } from "./useHelper";

/** A model's advice on a flow. It reads the stored version, so there is none while changes are unsaved. */
export function FlowAdvice({ saved }: { saved?: Definition }) {
  const question = useQuestion(async (regenerate) => {
    const reply = await api.post("/workflow/ai/flow-analyze", {
      query: { regenerate },
      body: { flowId: saved?.flowId },
    });
    // This route succeeds with its findings alone when the model fails.
    return { ...reply, available: reply.advice !== undefined };
  });
  if (!useOffered("flow-analyze")) return null;
  const nodeName = (id: number | null) => saved?.nodes?.find((node) => node.nodeId === id)?.nodeName;
  return (
    <Card title={t("ai.title")}>
      <div className="row">
        <AskButton question={question} disabled={!saved}>
          {t("ai.advise")}
        </AskButton>
        {!saved && <span className="muted">{t("ai.saveFirst")}</span>}
      </div>
      <Answer question={question}>
        {({ advice = [] }) =>
          advice.length === 0
            ? t("ai.noAdvice")
            : advice.map(({ nodeId, message }) => (
                <p key={`${nodeId} ${message}`}>
                  <strong>{nodeName(nodeId)}</strong> {message}
                </p>
              ))
        }
      </Answer>
    </Card>
  );
}
