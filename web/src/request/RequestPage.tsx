import { ExportOutlined, PrinterOutlined } from "@ant-design/icons";
import { useIsMutating } from "@tanstack/react-query";
import { Alert, Button } from "antd";
import { lazy, Suspense, useState } from "react";
import { useNavigate } from "react-router";
import type { Detail, FormValues, StoredFile } from "../api/types";
import { useSession } from "../app/session";
import { type Errors, errorsOf, focusFirstError, formPath, toContent, without } from "../form/check";
import { KnownFiles, uploading } from "../form/Files";
import { FormFields } from "../form/FormFields";
import { t } from "../i18n";
import { Loaded, Loading } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { StatusPill } from "../ui/Pill";
import { useSearch } from "../ui/useSearch";
import { ActionBar } from "./ActionBar";
import { ActionDialog } from "./ActionDialog";
import { actions } from "./actions";
import { Comments } from "./Comments";
import { Byline, Content, runLink } from "./Summary";
import { Timeline } from "./Timeline";
import { useMarkRead, useRequest } from "./useRequest";
import "./request.css";

const Diagram = lazy(() => import("./Diagram"));

export function RequestPage() {
  const { id, query } = useRequest();
  return <Loaded query={query}>{(request) => <Request key={id} request={request} />}</Loaded>;
}

function Request({ request }: { request: Detail }) {
  useMarkRead(request);
  const navigate = useNavigate();
  const run = runLink(useSession(), request.instanceId);
  const [search, setSearch] = useSearch();
  const [picked, setPicked] = useState(request.allowedActions.find((name) => name === search.do));
  // A list may link to an action that has stopped being possible.
  const [tooLate] = useState(search.do !== undefined && !picked);
  const [decided, setDecided] = useState(false);
  const [edits, setEdits] = useState<FormValues>({});
  const [errors, setErrors] = useState<Errors>({});
  const [uploads, setUploads] = useState<StoredFile[]>([]);
  const waitsForFiles = useIsMutating(uploading) > 0;

  const editable = request.allowedActions.includes("approve")
    ? request.formItems.filter((item) => request.editableFields.includes(item.field))
    : [];
  const edited = editable.filter((item) => Object.hasOwn(edits, item.field));
  const action = picked ? actions[picked] : undefined;

  function edit(field: string, value: unknown) {
    setEdits((current) => ({ ...current, [field]: value }));
    setErrors((current) => without(current, `${formPath}.${field}`));
  }
  function close() {
    setPicked(undefined);
    if (search.do) setSearch({ do: undefined });
  }
  function settle(error?: unknown) {
    const found = errorsOf(error);
    if (Object.keys(found).some((path) => path.startsWith(`${formPath}.`))) {
      // The fault is in the form behind the dialog.
      setErrors(found);
      close();
      focusFirstError();
    } else if (!error && action?.onTask) {
      setDecided(true);
      if (picked === "approve") setEdits({});
    }
  }

  const tools = (
    <>
      {run && (
        <Button href={run} target="_blank" rel="noreferrer" icon={<ExportOutlined aria-hidden />}>
          {t("request.temporal")}
        </Button>
      )}
      <Button className="wide-only" icon={<PrinterOutlined aria-hidden />} onClick={() => navigate("print")}>
        {t("request.print")}
      </Button>
    </>
  );
  return (
    <KnownFiles
      value={{ files: [...request.files, ...uploads], add: (files) => setUploads((current) => [...current, ...files]) }}
    >
      <Page title={request.title} note={<StatusPill status={request.status} held={request.held} />} tools={tools}>
        <Byline request={request} />
        {tooLate && <Alert type="warning" showIcon title={t("request.notAllowed")} />}
        {request.held && <Alert type="warning" showIcon title={t("request.heldHint")} />}
        <div className="request">
          <div className="stack">
            <Card title={t("request.details")}>
              <Content request={request} except={editable.map((item) => item.field)} />
              {editable.length > 0 && (
                <div className="box stack">
                  <p className="muted">{t("request.editableHint")}</p>
                  <FormFields
                    items={editable}
                    values={{ ...request.formContent, ...edits }}
                    errors={errors}
                    onChange={edit}
                  />
                </div>
              )}
            </Card>
            <Card title={t("request.diagram")}>
              <Suspense fallback={<Loading />}>
                <Diagram request={request} />
              </Suspense>
            </Card>
          </div>
          <div className="stack">
            <Card title={t("request.timeline")}>
              <Timeline request={request} />
            </Card>
            <Card title={t("request.comments")}>
              <Comments instanceId={request.instanceId} />
            </Card>
          </div>
        </div>
        <ActionBar request={request} decided={decided} disabled={waitsForFiles} onPick={setPicked} />
        {picked && action && (
          <ActionDialog
            name={picked}
            action={action}
            request={request}
            edits={edited.length ? toContent(edited, edits) : undefined}
            onSettled={settle}
            onClose={close}
          />
        )}
      </Page>
    </KnownFiles>
  );
}
