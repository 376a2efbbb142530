import { Alert, Button, Pagination } from "antd";
import { useEffect, useEffectEvent, useState } from "react";
import { useBeforeUnload, useBlocker } from "react-router";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { t, word } from "../i18n";
import { formatTime } from "../i18n/format";
import { DiscardQuestion } from "../ui/DiscardQuestion";
import { SearchBox } from "../ui/filters";
import { useSearch } from "../ui/useSearch";
import { problemOf } from "./cells";
import { Grid } from "./Grid";
import { pageSize } from "./keys";
import { Marks } from "./Marks";
import { RowTools } from "./RowTools";
import { RowViewer } from "./RowViewer";
import { filled, valuesOf } from "./rows";
import { SaveDialog, type Saving } from "./SaveDialog";
import { type Sheet, standingOf, upcomingOf } from "./sheet";
import { useEditing } from "./useEditing";
import { useRefusals } from "./useRefusals";

const revisionIn = (search: string) => new URLSearchParams(search).get("revision");

/** The edits outlast a search and a look at the other tab, but not another revision or page. */
function Guard() {
  const blocker = useBlocker(
    ({ currentLocation: from, nextLocation: to }) =>
      !to.state?.saved && (from.pathname !== to.pathname || revisionIn(from.search) !== revisionIn(to.search)),
  );
  useBeforeUnload((event) => event.preventDefault());
  return blocker.state === "blocked" && <DiscardQuestion onDiscard={blocker.proceed} onKeep={blocker.reset} />;
}

function CaughtUp({ edits, merged }: { edits: Schemas["FieldEdit"][]; merged: boolean }) {
  const lines = edits.map(({ field, actor, time }) =>
    t("saving.edit", {
      name: actor?.nickName ?? t("saving.system"),
      time: formatTime(time),
      labels: word("loggedField", field),
    }),
  );
  const description = <p className="text">{[...lines, t(merged ? "tables.merged" : "tables.notMerged")].join("\n")}</p>;
  return <Alert type="warning" showIcon title={t("saving.stale")} description={description} />;
}

type Props = {
  first: Sheet;
  /** Hears whether there is work here that a newer sheet must not replace. */
  onBusy: (busy: boolean) => void;
  onSaved: (later?: number) => void;
};

export function RowEditor({ first, onBusy, onSaved }: Props) {
  const editing = useEditing(first);
  const { base, rows, at, dirty, goTo } = editing;
  const { table, revision } = base;
  const { catchingUp, isOvertaken, takeOver } = useRefusals(editing);
  const [{ q }, setSearch] = useSearch();
  const [reviewing, setReviewing] = useState(false);
  const tell = useEffectEvent(onBusy);
  const busy = dirty || reviewing || editing.pasting || catchingUp.isPending;
  useEffect(() => tell(busy), [busy]);
  const restores = !dirty && standingOf(table, revision) === "replaced";

  function review() {
    for (const [row, cells] of rows.entries()) {
      const column = table.columns.findIndex((of) => problemOf(cells, of));
      if (column >= 0) return show(row, column);
    }
    // The server's row numbers then are the grid's.
    if (filled(rows).length < rows.length) editing.change(filled);
    catchingUp.reset();
    setReviewing(true);
  }
  function show(row: number, column: number) {
    if (q) setSearch({ q: undefined });
    goTo({ row, column });
  }
  async function send({ dryRun, ...saving }: Saving) {
    if (await isOvertaken()) {
      setReviewing(false);
      catchingUp.mutate([]);
      throw new Error(t("saving.stale"));
    }
    const values = filled(rows).map((row) => valuesOf(table.columns, row));
    return api.put("/workflow/datatable/rows/{id}", {
      path: { id: table.tableId },
      query: { dryRun },
      body: { ...saving, rows: values, baseRevision: table.revision },
    });
  }
  function showSaved(number: number) {
    const row = rows.findIndex(({ id }) => id === base.rows[number - 1]?.id);
    show(row < 0 ? at.row : row, 0);
  }

  return (
    <>
      <div className="row between grid-tools">
        {q ? <span className="muted">{t("tables.searchesSaved")}</span> : <RowTools editing={editing} />}
        <div className="row filters">
          <SearchBox />
          <Button
            type="primary"
            disabled={!dirty && !restores}
            loading={editing.pasting || catchingUp.isPending}
            onClick={review}
          >
            {t(restores ? "tables.restore" : "tables.review")}
          </Button>
        </div>
      </div>
      {catchingUp.error && <Alert type="error" showIcon title={catchingUp.error.message} />}
      {catchingUp.data && <CaughtUp {...catchingUp.data} />}
      {q ? (
        <RowViewer table={table} revision={revision} onShow={showSaved} />
      ) : (
        <>
          <Grid editing={editing} />
          <Pagination
            align="end"
            size="small"
            hideOnSinglePage
            showSizeChanger={false}
            current={Math.floor(at.row / pageSize) + 1}
            pageSize={pageSize}
            total={rows.length}
            showTotal={(total) => t("common.total", { total })}
            onChange={(page) => goTo({ ...at, row: (page - 1) * pageSize }, false)}
          />
          <Marks editing={editing} />
          <p className="muted">{t("tables.gridHint")}</p>
          <p className="muted wide-only">{t("tables.keysHint")}</p>
        </>
      )}
      {dirty && <Guard />}
      {reviewing && (
        <SaveDialog
          title={t("tables.saveTitle")}
          table={table}
          replacing={upcomingOf(table, revision)?.effectiveTime}
          send={send}
          onRefused={(error) => takeOver(error) && setReviewing(false)}
          onSaved={onSaved}
          onClose={() => setReviewing(false)}
        />
      )}
    </>
  );
}
