import { Link, useLocation, useParams } from "react-router";
import { Remarks } from "../ai/Remarks";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { RequestStatus, type Schemas } from "../api/types";
import { useSession } from "../app/session";
import { applicantForm } from "../form/permissions";
import { t } from "../i18n";
import { Blank, Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { WhyRejected } from "./formNotices";
import { RequestForm } from "./RequestForm";
import { useRequest } from "./useRequest";

/** The address names the flow's code, so that a bookmark outlives a version. */
export function NewRequest() {
  const { code } = useParams();
  const flows = useGet("/api/workflows/definitions/published");
  const flow = flows.data?.find((candidate) => candidate.flowCode === code);
  return (
    <Page title={flow?.flowName ?? t("nav.new")} back="/new" width="narrow">
      <Loaded query={flows}>
        {() => (flow ? <StartForm key={code} flowId={flow.flowId} /> : <Blank>{t("request.notStartable")}</Blank>)}
      </Loaded>
    </Page>
  );
}

function StartForm({ flowId }: { flowId: number }) {
  const { user, can } = useSession();
  const { key: visit, state } = useLocation();
  const filled: Schemas["FilledForm"] | undefined = state?.filled;
  // The form stays while a new version is read, with what is being typed or uploaded.
  const query = useGet("/workflow/definition/{flowId}", { path: { flowId } }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {(flow) => (
        <>
          {flow.description && <p className="muted text">{flow.description}</p>}
          {filled && <Remarks title={t("ai.filled")} remarks={filled.problems ?? []} />}
          <RequestForm
            key={filled && visit}
            // A filled form neither replaces an unsent draft nor is hidden by one.
            name={filled ? `filled.${visit}` : `flow.${flow.flowCode}`}
            source={{ flowId: flow.flowId }}
            flowId={flow.flowId}
            starts
            {...applicantForm(flow)}
            onBehalf={can("workflow:instance:onbehalf")}
            okText={t("request.submit")}
            initial={{
              title: filled?.title || t("request.defaultTitle", { name: user.nickName, flow: flow.flowName }),
              values: filled?.formContent ?? {},
              attachment: [],
              files: [],
            }}
            send={(body, key) => api.post("/workflow/instance/start", { key, body })}
          />
        </>
      )}
    </Loaded>
  );
}

export function Resubmit() {
  const { id, query } = useRequest();
  // A request keeps its version, and only one that can be started can be previewed. A preview begins at
  // the entry, which a correction does not.
  const current = useGet("/api/workflows/definitions/published").data?.find(
    (flow) => flow.flowId === query.data?.flowId && !query.data.correction,
  );
  return (
    <Page title={t("action.resubmit")} back={`/requests/${id}`} width="narrow">
      <Loaded query={query}>
        {(request) =>
          request.allowedActions.includes("resubmit") ? (
            <>
              <WhyRejected request={request} />
              <RequestForm
                key={`${id}.${request.round}`}
                name={`request.${id}.${request.round}`}
                source={{ flowId: request.flowId, instanceId: id }}
                flowId={current?.flowId}
                items={request.formItems}
                writable={request.editableFields}
                okText={t("action.resubmit")}
                initial={{
                  title: request.title,
                  values: request.formContent,
                  attachment: request.attachment,
                  files: request.files,
                }}
                send={(body, key) => api.post("/workflow/instance/resubmit/{id}", { key, path: { id }, body })}
              />
            </>
          ) : (
            <Blank>
              {t(request.status === RequestStatus.running ? "request.underWay" : "request.notAllowed")}
              <Link to={`/requests/${id}`}>{request.title}</Link>
            </Blank>
          )
        }
      </Loaded>
    </Page>
  );
}
