import { useGet } from "../api/hooks";
import { choices, t } from "../i18n";
import { SearchBox, SelectFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { JobLog, polling } from "./JobLog";

export function Jobs() {
  const [{ kind, status, instanceId, page }] = useSearch();
  const query = useGet(
    "/api/workflows/jobs",
    { query: { kind, status, instanceId: instanceId?.replace(/\D/g, ""), pageNum: page } },
    polling,
  );
  const filters = (
    <>
      <SearchBox name="instanceId" label={t("jobs.requestNumber")} />
      <SelectFilter name="kind" label={t("common.type")} options={choices("jobKind")} />
    </>
  );
  return (
    <Page title={t("nav.jobs")}>
      <JobLog query={query} filters={filters} />
    </Page>
  );
}
