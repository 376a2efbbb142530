import { Form } from "antd";
import { api } from "../api/client";
import { t } from "../i18n";
import { Answer, AskButton } from "./Answer";
import { useOffered, useQuestion } from "./useHelper";

/** Words an opinion in the dialog around it, from what is typed there. The person still sends it. */
export function SuggestOpinion() {
  const form = Form.useFormInstance<{ taskId: number; opinion?: string }>();
  const question = useQuestion(
    (regenerate) => {
      const { taskId, opinion } = form.getFieldsValue();
      return api.post("/workflow/ai/approval-suggest", {
        query: { regenerate },
        body: { taskId, draftOpinion: opinion },
      });
    },
    ({ opinion }) => form.setFieldsValue({ opinion }),
  );
  if (!useOffered("approval-suggest")) return null;
  return (
    <div className="stack tight spaced">
      <div className="row">
        <AskButton question={question} size="small">
          {t("ai.suggest")}
        </AskButton>
        {question.answer && <span className="muted">{t("ai.mayBeWrong")}</span>}
      </div>
      <Answer question={question} />
    </div>
  );
}
