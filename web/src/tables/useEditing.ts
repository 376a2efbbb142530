import { useMutation } from "@tanstack/react-query";
import { App } from "antd";
import { useRef, useState } from "react";
import { useHistory } from "../designer/useHistory";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { cellTypeOf } from "./cells";
import { readPaste } from "./paste";
import { areSame, atLeastOne, moved, newRow, type Place, type Row, withCell } from "./rows";
import type { Sheet } from "./sheet";

export type Editing = ReturnType<typeof useEditing>;

/** The rows as they are being edited, over the sheet that they began as, and the cell that has the cursor. */
export function useEditing(first: Sheet) {
  const { message } = App.useApp();
  const [start] = useState(() => ({ base: first, rows: atLeastOne(first.rows) }));
  const { present, edit, undo, redo } = useHistory(start);
  const { base, rows } = present;
  const { columns } = base.table;
  const [wanted, setWanted] = useState<Place>({ row: 0, column: 0 });
  const at = { row: Math.min(wanted.row, rows.length - 1), column: Math.min(wanted.column, columns.length - 1) };
  const wantsFocus = useRef(false);

  function goTo(place: Place, focus = true) {
    wantsFocus.current = focus;
    setWanted({ ...place });
  }
  function change(to: (rows: Row[]) => Row[], kind?: string) {
    edit((draft) => ({ ...draft, rows: atLeastOne(to(draft.rows)) }), kind);
  }
  /** A button that was pressed keeps the focus, so that it can be pressed again. */
  const follow = (row: number) => goTo({ ...at, row }, document.activeElement?.tagName === "INPUT");
  const keepingFocus = (step?: () => void) =>
    step &&
    (() => {
      step();
      follow(at.row);
    });

  const pasting = useMutation({
    mutationFn: (block: string[][]) => readPaste(base.table, block, at, rows[at.row] ?? newRow()),
    onSuccess(pasted) {
      wantsFocus.current = document.activeElement?.closest("tbody") != null;
      change(pasted.change);
      if (pasted.ignored.length > 0) void message.warning(t("tables.ignored", { names: formatList(pasted.ignored) }));
    },
    onError: (error) => void message.error(error.message, 8),
  });

  return {
    base,
    rows,
    at,
    dirty: !areSame(columns, rows, base.rows),
    goTo,
    takeFocus() {
      const wanted = wantsFocus.current;
      wantsFocus.current = false;
      return wanted;
    },
    change,
    rebase: (onto: Sheet, merge: (rows: Row[]) => Row[]) =>
      edit((draft) => ({ base: onto, rows: atLeastOne(merge(draft.rows)) })),
    undo: keepingFocus(undo),
    redo: keepingFocus(redo),
    set(value: unknown) {
      const [id, column] = [rows[at.row]?.id, columns[at.column]];
      if (!column) return;
      // A picker is made anew for each value.
      wantsFocus.current ||= !cellTypeOf(column).read;
      change(
        (all) => all.map((row) => (row.id === id ? withCell(row, column.columnId, value) : row)),
        `${id} ${at.column}`,
      );
    },
    insert(row: number) {
      const added = newRow();
      change((all) => all.toSpliced(row, 0, added));
      goTo({ row, column: 0 });
    },
    remove() {
      change((all) => all.toSpliced(at.row, 1));
      follow(at.row);
    },
    move(by: number) {
      if (!rows[at.row + by]) return;
      change((all) => moved(all, at.row, at.row + by));
      follow(at.row + by);
    },
    paste: pasting.mutate,
    pasting: pasting.isPending,
  };
}
