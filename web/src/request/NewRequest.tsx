import { useQuery } from "@tanstack/react-query";
import { Alert } from "antd";
import { useState } from "react";
import { Link, useLocation, useParams } from "react-router";
import { Remarks } from "../ai/Remarks";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { randomKey } from "../api/json";
import type { Definition, Schemas } from "../api/types";
import { useSession } from "../app/session";
import { takeDraft } from "../form/draft";
import { KnownFiles } from "../form/Files";
import { FormView } from "../form/FormView";
import { applicantForm } from "../form/permissions";
import { t } from "../i18n";
import { Blank, Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { Drafts } from "./Drafts";
import type { Draft } from "./draft";
import { RequestForm } from "./RequestForm";
import { type Opened, openDraft } from "./serverDraft";
import { useServerDraft } from "./useServerDraft";

/** The address names the flow's code, so that a bookmark outlives a version. */
export function NewRequest() {
  const { code } = useParams();
  const { key: visit } = useLocation();
  const flows = useGet("/api/workflows/definitions/published");
  const flow = flows.data?.find((candidate) => candidate.flowCode === code);
  return (
    <Page title={flow?.flowName ?? t("nav.new")} back="/new" width="narrow">
      <Loaded query={flows}>{() => <Opening key={`${code}.${visit}.${!flow}`} flowId={flow?.flowId} />}</Loaded>
    </Page>
  );
}

/** Reads the draft that the address names, once: from then on the page knows better. */
function Opening({ flowId }: { flowId?: number }) {
  const [{ key, reading }] = useState(() => ({
    key: new URLSearchParams(location.search).get("draft"),
    reading: randomKey(),
  }));
  const found = useQuery({
    queryKey: ["draft", reading],
    queryFn: () => openDraft(key ?? ""),
    initialData: key ? undefined : {},
    staleTime: "static",
    gcTime: 0,
  });
  // The form stays while a new version is read, with what is being typed or uploaded.
  const path = { flowId: flowId ?? 0 };
  const version = useGet("/workflow/definition/{flowId}", { path }, { keepPrevious: true, enabled: !!flowId });
  return (
    <Loaded query={found}>
      {(opened) => {
        if (opened.instanceId && !opened.draft)
          return (
            <Blank>
              {t("request.arrived")}
              <Link to={`/requests/${opened.instanceId}`}>{t("request.openArrived")}</Link>
            </Blank>
          );
        if (!flowId) return <Unstartable draft={opened.draft} />;
        return (
          <>
            {key && !opened.draft && <Alert type="info" showIcon title={t("drafts.gone")} />}
            <Loaded query={version}>{(flow) => <StartForm flow={flow} found={opened} />}</Loaded>
          </>
        );
      }}
    </Loaded>
  );
}

/** What was typed can still be read, and copied elsewhere. */
function Unstartable({ draft }: { draft?: Draft }) {
  return (
    <>
      <Blank>{t("request.notStartable")}</Blank>
      {draft && (
        <KnownFiles value={{ files: draft.files }}>
          <Card title={draft.title}>
            <FormView items={draft.version?.items ?? []} values={draft.values} />
          </Card>
        </KnownFiles>
      )}
    </>
  );
}

function StartForm({ flow, found }: { flow: Definition; found: Partial<Opened> }) {
  const { tenant, user, can } = useSession();
  const filled: Schemas["FilledForm"] | undefined = useLocation().state?.filled;
  const form = applicantForm(flow);
  const [{ opened, restored }] = useState(() => {
    // Earlier releases kept a new request's draft in the browser.
    const earlier =
      found.draft || filled ? undefined : takeDraft<Draft>(`${tenant}.${user.userId}.flow.${flow.flowCode}`);
    const draft = {
      key: randomKey(),
      title: filled?.title || t("request.defaultTitle", { name: user.nickName, flow: flow.flowName }),
      values: filled?.formContent ?? {},
      attachment: [],
      files: [],
      version: { flowId: flow.flowId, items: form.items.filter((item) => form.writable.includes(item.field)) },
      ...earlier,
    };
    return { opened: { draft, replaces: [""], unsaved: !!earlier, ...found }, restored: !!(found.draft || earlier) };
  });
  const kept = useServerDraft(opened, restored);
  return (
    <>
      {flow.description && <p className="muted text">{flow.description}</p>}
      {filled && <Remarks title={t("ai.filled")} remarks={filled.problems ?? []} />}
      {!restored && <Drafts flowCode={flow.flowCode} except={kept.draft.key} />}
      <RequestForm
        kept={kept}
        source={{ flowId: flow.flowId }}
        flowId={flow.flowId}
        starts
        {...form}
        onBehalf={can("workflow:instance:onbehalf")}
        okText={t("request.submit")}
        send={(body, key) => api.post("/workflow/instance/start", { key, body })}
      />
    </>
  );
}
