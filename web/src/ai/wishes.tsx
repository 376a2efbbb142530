import { Form, Input } from "antd";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api } from "../api/client";
import { t } from "../i18n";
import { today } from "../i18n/format";
import { FormDialog, required } from "../ui/FormDialog";
import { HelperButton } from "./Answer";
import { answered, useOffered } from "./useHelper";

type Props = { kind: "fill" | "generate"; grant: (description: string) => Promise<void> };

function Wish({ kind, grant }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <HelperButton onClick={() => setOpen(true)}>{t(`ai.${kind}`)}</HelperButton>
      {open && (
        <FormDialog<{ description: string }>
          title={t(`ai.${kind}`)}
          width={560}
          okText={t("ai.continue")}
          done={t("ai.mayBeWrong")}
          submit={({ description }) => grant(description)}
          onClose={() => setOpen(false)}
        >
          <Form.Item name="description" label={t("common.description")} extra={t(`ai.${kind}Hint`)} rules={required}>
            <Input.TextArea rows={5} maxLength={4000} placeholder={t(`ai.${kind}Example`)} />
          </Form.Item>
        </FormDialog>
      )}
    </>
  );
}

/** Turns a sentence into an unsent form. */
export function FillButton() {
  const navigate = useNavigate();
  async function fill(description: string) {
    const filled = answered(await api.post("/workflow/ai/match-fill", { body: { description, today: today() } }));
    if (!filled.flowCode) throw new Error(filled.message || t("ai.noFlow"));
    await navigate(`/new/${encodeURIComponent(filled.flowCode)}`, { state: { filled } });
  }
  return useOffered("match-fill") && <Wish kind="fill" grant={fill} />;
}

/** Turns a description into an unsaved flow. */
export function GenerateButton() {
  const navigate = useNavigate();
  async function generate(description: string) {
    const generated = answered(await api.post("/workflow/ai/generate", { body: { description } }));
    await navigate("/admin/flows/new", { state: { generated } });
  }
  return useOffered("generate") && <Wish kind="generate" grant={generate} />;
}
