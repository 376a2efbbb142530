import { Link } from "react-router";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { type Detail, RequestStatus } from "../api/types";
import { useSession } from "../app/session";
import { useDraft } from "../form/draft";
import { t } from "../i18n";
import { Blank, Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import type { Draft } from "./draft";
import { WhyRejected } from "./formNotices";
import { RequestForm } from "./RequestForm";
import { useRequest } from "./useRequest";

function ResubmitForm({ request }: { request: Detail }) {
  const { tenant, user } = useSession();
  const { instanceId: id, flowId, round, title, formContent: values, attachment, files } = request;
  const kept = useDraft<Draft>(`${tenant}.${user.userId}.request.${id}.${round}`, { title, values, attachment, files });
  // A request keeps its version, and only one that can be started can be previewed. A preview begins at
  // the entry, which a correction does not.
  const current = useGet("/api/workflows/definitions/published").data?.find((flow) => flow.flowId === flowId);
  return (
    <RequestForm
      kept={{ ...kept, status: t("request.draftKept") }}
      source={{ flowId, instanceId: id }}
      flowId={request.correction ? undefined : current?.flowId}
      items={request.formItems}
      writable={request.editableFields}
      okText={t("action.resubmit")}
      send={(body, key) => api.post("/workflow/instance/resubmit/{id}", { key, path: { id }, body })}
    />
  );
}

export function Resubmit() {
  const { id, query } = useRequest();
  return (
    <Page title={t("action.resubmit")} back={`/requests/${id}`} width="narrow">
      <Loaded query={query}>
        {(request) =>
          request.allowedActions.includes("resubmit") ? (
            <>
              <WhyRejected request={request} />
              <ResubmitForm key={`${id}.${request.round}`} request={request} />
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
