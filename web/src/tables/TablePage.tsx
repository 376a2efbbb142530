import { Alert, Button, Tabs } from "antd";
import { useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { download } from "../api/client";
import { useGet } from "../api/hooks";
import { useSession } from "../app/session";
import { t } from "../i18n";
import { formatTime } from "../i18n/format";
import { DownloadButton } from "../ui/DownloadButton";
import { SearchBox } from "../ui/filters";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { ImportRows } from "./ImportRows";
import { addressOf, Revisions, StandingPill } from "./Revisions";
import { RowEditor } from "./RowEditor";
import { RowViewer } from "./RowViewer";
import type { Table } from "./rows";
import { mostEditable, type Sheet, upcomingOf, useSheet } from "./sheet";
import { permissions, TableSettings } from "./TableSettings";
import { formatCount } from "./words";

/** Says when these rows are not the ones in effect, or will soon not be. */
function Standing({ table, revision }: { table: Table; revision: number }) {
  const isInEffect = revision === table.effectiveRevision;
  const coming = isInEffect ? table.upcoming[0] : upcomingOf(table, revision);
  if (isInEffect && !coming) return null;
  const title = coming
    ? t("tables.takesEffect", { revision: coming.revision, time: formatTime(coming.effectiveTime) })
    : t("tables.wasReplaced", { revision });
  const other = (
    <span className="text">
      <Link to={addressOf(table, isInEffect ? coming?.revision : undefined)}>
        {t(isInEffect ? "tables.showUpcoming" : "tables.showInEffect")}
      </Link>
    </span>
  );
  return <Alert role="note" type="info" showIcon title={title} description={other} />;
}

function Opened({ table }: { table: Table }) {
  const { can } = useSession();
  const navigate = useNavigate();
  const [search, setSearch] = useSearch();
  const [setting, setSetting] = useState(false);
  // The sheet under unsaved edits stays, whatever is saved meanwhile.
  const [held, setHeld] = useState<Sheet>();
  const revision = held?.revision ?? (Number(search.revision) || table.effectiveRevision);
  const sheet = useSheet(table, revision, table.mayEditRows && !held);

  function onSaved(later?: number) {
    setHeld(undefined);
    void navigate(addressOf(table, later), { replace: true, state: { saved: true } });
  }
  const viewer = (hint: string) => (
    <>
      <div className="row between">
        <span className="muted">{hint}</span>
        <div className="row filters">
          <SearchBox />
        </div>
      </div>
      <RowViewer table={table} revision={revision} />
    </>
  );
  const editor = (first: Sheet | null) =>
    first ? (
      <RowEditor
        key={`${first.table.revision} ${first.revision}`}
        first={first}
        onBusy={(busy) => setHeld(busy ? first : undefined)}
        onSaved={onSaved}
      />
    ) : (
      viewer(t("tables.tooLong", { most: formatCount(mostEditable) }))
    );
  const rows = (
    <Card>
      <Standing table={table} revision={revision} />
      {table.mayEditRows || held ? (
        <Loaded query={{ ...sheet, data: held ?? sheet.data }}>{editor}</Loaded>
      ) : (
        viewer(t("tables.readOnly"))
      )}
    </Card>
  );
  const exported = { path: { id: table.tableId }, query: { revision } };
  const tools = (
    <>
      {can(permissions.edit) && (
        <Button disabled={Boolean(held)} onClick={() => setSetting(true)}>
          {t("tables.settings")}
        </Button>
      )}
      {table.mayEditRows && <ImportRows table={table} disabled={Boolean(held)} onSaved={onSaved} />}
      <DownloadButton get={() => download("/workflow/datatable/export/{id}", `${table.code}.xlsx`, exported)}>
        {t("tables.export")}
      </DownloadButton>
    </>
  );
  const note = (
    <>
      <span className="muted">{t("tables.revisionNumber", { revision })}</span>
      <StandingPill table={table} revision={revision} />
    </>
  );
  const history = search.tab && (
    <Card>
      <Revisions table={table} />
    </Card>
  );
  return (
    <Page title={table.name} back="/admin/tables" note={note} tools={tools}>
      <Tabs
        activeKey={search.tab ? "revisions" : "rows"}
        onChange={(tab) => setSearch({ tab: tab === "rows" ? undefined : tab })}
        items={[
          { key: "rows", label: t("tables.rows"), children: rows },
          { key: "revisions", label: t("tables.revisions"), children: history },
        ]}
      />
      {setting && <TableSettings row={table} onClose={() => setSetting(false)} />}
    </Page>
  );
}

export function TablePage() {
  const id = Number(useParams().id);
  const [{ revision }] = useSearch();
  const query = useGet("/workflow/datatable/{id}", { path: { id } });
  return <Loaded query={query}>{(table) => <Opened key={`${id} ${revision}`} table={table} />}</Loaded>;
}
