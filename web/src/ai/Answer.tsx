import { BulbOutlined } from "@ant-design/icons";
import { Alert, Button, type ButtonProps } from "antd";
import type { ReactNode } from "react";
import { t } from "../i18n";
import type { Question } from "./useHelper";

export function HelperButton(props: ButtonProps) {
  return <Button icon={<BulbOutlined aria-hidden />} {...props} />;
}

/** What a model wrote is always marked as that, apart from what people wrote. */
export function Written({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="written stack tight text" role="note" aria-label={title}>
      <p className="muted">
        <BulbOutlined aria-hidden /> {title}
      </p>
      {children}
    </div>
  );
}

export function Answer<Reply>({
  question,
  children,
}: {
  question: Question<Reply>;
  children?: (reply: Reply) => ReactNode;
}) {
  if (question.error) return <Alert type="error" showIcon title={question.error.message} />;
  return question.answer && children ? <Written title={t("ai.mayBeWrong")}>{children(question.answer)}</Written> : null;
}

export function AskButton({ question, children, ...look }: ButtonProps & { question: Question<unknown> }) {
  return (
    <HelperButton
      loading={question.busy}
      title={question.answer ? t("ai.again") : undefined}
      onClick={question.ask}
      {...look}
    >
      {children}
    </HelperButton>
  );
}
