import { useGet } from "../api/hooks";
import { choices, t } from "../i18n";
import { SearchBox, SelectFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { JobLog, polling } from "./JobLog";

/** "12", "#12" or "＃１２". The API takes 0 for no filter at all. */
const numberIn = (text: string) => /^#?\s*0*([1-9]\d{0,14})$/.exec(text.normalize("NFKC"))?.[1];

export function Jobs() {
  const [{ kind, status, instanceId, page }] = useSearch();
  const typed = instanceId?.trim() ?? "";
  const number = numberIn(typed);
  const unmatchable = typed && !number ? t("jobs.notANumber", { text: typed }) : undefined;
  const query = useGet(
    "/api/workflows/jobs",
    { query: { kind, status, instanceId: number, pageNum: page } },
    { ...polling, enabled: !unmatchable },
  );
  const filters = (
    <>
      <SearchBox name="instanceId" label={t("jobs.requestId")} />
      <SelectFilter name="kind" label={t("common.type")} options={choices("jobKind")} />
    </>
  );
  return (
    <Page title={t("nav.jobs")}>
      <JobLog query={query} filters={filters} unmatchable={unmatchable} />
    </Page>
  );
}
