import { useMutation } from "@tanstack/react-query";
import { ApiError, api } from "../api/client";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { loadCellNames, showCell } from "./cells";
import { identified, mergeRows } from "./merge";
import { type Column, contentOf, withCell } from "./rows";
import { loadSheet, successorOf } from "./sheet";
import type { Editing } from "./useEditing";

/** Brings a refusal of the rows into the grid: as marks on its cells, or by taking in what others have saved. */
export function useRefusals({ base, change, rebase, goTo }: Editing) {
  const readTable = () => api.get("/workflow/datatable/{id}", { path: { id: base.table.tableId } });
  const catchingUp = useMutation({
    async mutationFn(edits: Schemas["FieldEdit"][]) {
      const table = await readTable();
      const successor = successorOf(base, table);
      const newer = successor ? await loadSheet(table, successor) : null;
      const theirs = newer ? identified(table.columns, base.rows, newer.rows) : base.rows;
      const known = new Set(base.rows.map((row) => contentOf(table.columns, row)));
      const changed = theirs.filter((row) => !known.has(contentOf(table.columns, row)));
      const names = await loadCellNames(table.columns, changed);
      const clash = (column: Column, value: unknown) =>
        t("tables.clash", { value: showCell(column, value, names) || t("analysis.empty") });
      rebase({ table, revision: newer?.revision ?? base.revision, rows: theirs }, (mine) =>
        mergeRows(table.columns, { base: base.rows, mine, theirs }, clash),
      );
      return { edits, merged: newer !== null };
    },
  });

  function mark(faults: Schemas["Fault"][]) {
    const { columns } = base.table;
    const marks = faults.flatMap(({ path, message }) => {
      const [, row, field] = /^rows\[(\d+)]\.(.+)$/.exec(path) ?? [];
      const column = columns.find((candidate) => candidate.field === field);
      return column ? { row: Number(row), column, message } : [];
    });
    const [first] = marks;
    if (!first) return false;
    change((rows) =>
      rows.map((row, at) =>
        marks
          .filter((mark) => mark.row === at)
          .reduce(
            (marked, { column, message }) => withCell(marked, column.columnId, row.cells[column.columnId], message),
            row,
          ),
      ),
    );
    goTo({ row: first.row, column: columns.indexOf(first.column) });
    return true;
  }

  return {
    catchingUp,
    /** The server counts only saves as changes, but a revision may also have come into effect by the clock. */
    async isOvertaken() {
      const table = await readTable();
      return table.revision === base.table.revision && (successorOf(base, table) ?? base.revision) !== base.revision;
    },
    /** Gives whether the grid has taken the refusal over. */
    takeOver(error: Error) {
      if (!(error instanceof ApiError)) return false;
      if (error.stale) catchingUp.mutate(error.stale.edits);
      return Boolean(error.stale) || mark(error.details);
    },
  };
}
