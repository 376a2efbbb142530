import { Link } from "react-router";
import { PagedTable, timeColumn } from "../admin/DataTable";
import { useGet } from "../api/hooks";
import { t } from "../i18n";
import { Pill } from "../ui/Pill";
import { useSearch } from "../ui/useSearch";
import type { Table } from "./rows";
import { standingOf } from "./sheet";
import { describeSave } from "./words";

const tones = { inEffect: "green", upcoming: "amber", replaced: "grey" } as const;

export function StandingPill({ table, revision }: { table: Table; revision: number }) {
  const standing = standingOf(table, revision);
  return <Pill tone={tones[standing]}>{t(`tables.${standing}`)}</Pill>;
}

/** Without a revision, the page follows the one that is in effect. */
export const addressOf = (table: Table, revision = table.effectiveRevision) =>
  `/admin/tables/${table.tableId}${revision === table.effectiveRevision ? "" : `?revision=${revision}`}`;

export function Revisions({ table }: { table: Table }) {
  const [{ page }] = useSearch();
  const query = useGet(
    "/workflow/datatable/revisions/{id}",
    { path: { id: table.tableId }, query: { pageNum: page } },
    { keepPrevious: true },
  );
  return (
    <PagedTable
      query={query}
      rowKey="revision"
      columns={[
        {
          title: t("tables.revision"),
          render: ({ revision }) => (
            <>
              <Link to={addressOf(table, revision)}>{t("tables.revisionNumber", { revision })}</Link>{" "}
              <StandingPill table={table} revision={revision} />
            </>
          ),
        },
        timeColumn(t("tables.effective"), "effectiveTime"),
        { title: t("tables.rows"), render: describeSave },
        { title: t("tables.savedBy"), render: ({ actor }) => actor?.nickName ?? t("audit.noActor") },
        timeColumn(t("common.saved"), "createTime"),
      ]}
    />
  );
}
