import { Link } from "react-router";
import { Resource } from "../admin/Resource";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { t } from "../i18n";
import { formatList, formatTime } from "../i18n/format";
import { SearchBox } from "../ui/filters";
import { Page } from "../ui/Page";
import { ScopeText } from "../ui/Scope";
import { useSearch } from "../ui/useSearch";
import type { Table } from "./rows";
import { permissions, TableSettings } from "./TableSettings";
import { formatCount } from "./words";

function Size({ table: { rowCount, upcoming } }: { table: Table }) {
  const [next] = upcoming;
  return (
    <>
      {formatCount(rowCount)}
      {next && <p className="muted">{t("tables.newRowsAt", { time: formatTime(next.effectiveTime) })}</p>}
    </>
  );
}

export function Tables() {
  const [{ q, page }] = useSearch();
  return (
    <Page title={t("nav.tables")}>
      <p className="muted">{t("tables.hint")}</p>
      <Resource<Table>
        rowKey="tableId"
        query={useGet("/workflow/datatable/list", { query: { q, pageNum: page } }, { keepPrevious: true })}
        filters={<SearchBox />}
        addText={t("tables.add")}
        permissions={permissions}
        editor={(props) => <TableSettings {...props} />}
        nameOf={(row) => row.name}
        subjectOf={(row) => ({ kind: "datatable", id: row.tableId })}
        remove={(row) => api.post("/workflow/datatable/delete/{ids}", { path: { ids: String(row.tableId) } })}
        columns={[
          { title: t("common.name"), render: (row) => <Link to={`/admin/tables/${row.tableId}`}>{row.name}</Link> },
          { title: t("common.code"), render: (row) => <code>{row.code}</code> },
          { title: t("tables.columns"), render: (row) => formatList(row.columns.map((column) => column.label)) },
          { title: t("tables.rows"), render: (row) => <Size table={row} /> },
          { title: t("tables.editors"), render: (row) => <ScopeText scope={row.editors} /> },
        ]}
      />
    </Page>
  );
}
