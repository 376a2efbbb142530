import { useIsMutating } from "@tanstack/react-query";
import { Alert, App, Button, Input } from "antd";
import { type SubmitEvent, useState } from "react";
import { useNavigate } from "react-router";
import { Preview } from "../analysis/Preview";
import { useAction } from "../api/hooks";
import type { FormItem, FormValues, Schemas, StoredFile } from "../api/types";
import { useSession } from "../app/session";
import {
  type Errors,
  errorsOf,
  findMissing,
  focusFirstError,
  formPath,
  isAbout,
  toContent,
  without,
} from "../form/check";
import { writing } from "../form/derive";
import { useDraft } from "../form/draft";
import { FileInput, KnownFiles, uploading } from "../form/Files";
import { FormFields } from "../form/FormFields";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { Card } from "../ui/Page";
import { Picker } from "../ui/Picker";
import "./request.css";

type Draft = { title: string; values: FormValues; attachment: number[]; files: StoredFile[]; applyUserId?: number };
type Content = { title: string; formContent?: FormValues; attachment: number[]; applyUserId?: number };

type Props = {
  /** What the draft is kept under. */
  name: string;
  /** The version to preview the form on, if that can be done. */
  flowId?: number;
  items: FormItem[];
  writable: string[];
  /** Whether it may be sent in someone else's name. */
  onBehalf?: boolean;
  initial: Draft;
  okText: string;
  send: (content: Content, key: string) => Promise<Schemas["Reply"]>;
};

export function RequestForm({ name, flowId, items, writable, onBehalf, initial, okText, send }: Props) {
  const { tenant, user } = useSession();
  const { message } = App.useApp();
  const navigate = useNavigate();
  const { draft, change, restored, forget, discard } = useDraft(`${tenant}.${user.userId}.${name}`, initial);
  const [errors, setErrors] = useState<Errors>({});
  const waitsForFiles = useIsMutating(uploading) > 0;
  const offered = writing(items, draft.values, writable).items;
  // Without items there is nothing to edit, and leaving the form out keeps what a resubmitted request had.
  const formContent = items.length ? toContent(offered, draft.values) : undefined;
  const applyUserId = onBehalf ? draft.applyUserId : undefined;

  function show(found: Errors) {
    setErrors(found);
    focusFirstError();
  }
  const submit = useAction(
    async (content: Content, key) => {
      const { instanceId } = await send(content, key);
      forget();
      void message.success(t("request.submitted"));
      await navigate(`/requests/${instanceId}`, { replace: true });
    },
    { onError: (error) => show(errorsOf(error)) },
  );

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const missing = {
      ...(draft.title.trim() ? {} : { title: t("common.required") }),
      ...findMissing(offered, draft.values),
    };
    show(missing);
    if (Object.keys(missing).length > 0) return;
    submit.run({ title: draft.title, attachment: draft.attachment, applyUserId, formContent });
  }
  function edit(path: string, update: (draft: Draft) => Partial<Draft>) {
    change((current) => ({ ...current, ...update(current) }));
    setErrors((current) => without(current, path));
  }
  const placed = (path: string) => path === "title" || path === "attachment" || isAbout(offered, path);
  const unplaced = submit.error && !Object.keys(errorsOf(submit.error)).some(placed);

  return (
    <KnownFiles
      value={{ files: draft.files, add: (files) => edit("", (current) => ({ files: [...current.files, ...files] })) }}
    >
      <form className="stack" noValidate onSubmit={onSubmit}>
        {restored && (
          <Alert
            type="info"
            showIcon
            title={t("request.draftRestored")}
            action={
              <Button size="small" onClick={discard}>
                {t("request.discardDraft")}
              </Button>
            }
          />
        )}
        <Card>
          <Field label={t("request.title")} required error={errors.title}>
            {(control) => (
              <Input
                {...control}
                status={errors.title ? "error" : undefined}
                maxLength={200}
                value={draft.title}
                onChange={({ target: { value } }) => edit("title", () => ({ title: value }))}
              />
            )}
          </Field>
          <FormFields
            items={items}
            writable={writable}
            values={draft.values}
            errors={errors}
            onChange={(field, value) =>
              edit(`${formPath}.${field}`, ({ values }) => ({ values: { ...values, [field]: value } }))
            }
          />
          <Field label={t("request.attachments")} error={errors.attachment}>
            {(control) => (
              <FileInput
                control={control}
                ids={draft.attachment}
                onChange={(attachment) => edit("attachment", () => ({ attachment }))}
              />
            )}
          </Field>
          {onBehalf && (
            <Field label={t("request.onBehalf")} hint={t("request.onBehalfHint")}>
              {(control) => (
                <Picker
                  {...control}
                  kind="user"
                  value={draft.applyUserId}
                  onChange={(id) => edit("", () => ({ applyUserId: id ?? undefined }))}
                />
              )}
            </Field>
          )}
        </Card>
        {flowId && <Preview flowId={flowId} formContent={formContent} applyUserId={applyUserId} />}
        {unplaced && <Alert type="error" showIcon title={submit.error?.message} />}
        <div className="bar row">
          <Button type="primary" htmlType="submit" loading={submit.busy} disabled={waitsForFiles}>
            {okText}
          </Button>
          <span className="muted wide-only">{t("request.draftKept")}</span>
        </div>
      </form>
    </KnownFiles>
  );
}
