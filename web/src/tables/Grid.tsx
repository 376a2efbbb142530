import { type ClipboardEvent, type KeyboardEvent, useEffect, useId, useMemo, useRef } from "react";
import { t } from "../i18n";
import { cellTypeOf, markOf, showCell, useCellNames } from "./cells";
import { splitBlock } from "./clipboard";
import { GridFrame } from "./GridFrame";
import { pageSize, placeAfter } from "./keys";
import { type Column, type Row, spelling } from "./rows";
import type { Editing } from "./useEditing";

/** One page of the rows. Only the cell that is being edited has a control, which keeps a wide page light. */
export function Grid({ editing }: { editing: Editing }) {
  const { base, rows, at, goTo } = editing;
  const { columns, name } = base.table;
  const first = at.row - (at.row % pageSize);
  const shown = rows.slice(first, first + pageSize);
  const names = useCellNames(columns, shown);
  const stored = useMemo(() => new Map(base.rows.map((row) => [row.id, row])), [base]);
  const [body, escaped, markId] = [useRef<HTMLTableSectionElement>(null), useRef(false), useId()];

  useEffect(() => {
    if (!editing.takeFocus()) return;
    const input = body.current?.querySelector("input");
    input?.focus();
    input?.select();
  });

  /** Gives whether the key was the grid's. */
  function heed(event: KeyboardEvent) {
    const { key, altKey, shiftKey } = event;
    const leaves = escaped.current && key === "Tab";
    if (key !== "Shift") escaped.current = key === "Escape";
    if (leaves || event.nativeEvent.isComposing) return false;
    const input = event.target as HTMLInputElement;
    const command = event.ctrlKey || event.metaKey;
    if (command && key.toLowerCase() === "z") (shiftKey ? editing.redo : editing.undo)?.();
    else if (command && key === "Enter") editing.insert(at.row + (shiftKey ? 0 : 1));
    else if (altKey && (key === "ArrowUp" || key === "ArrowDown")) editing.move(key === "ArrowUp" ? -1 : 1);
    else if (altKey && key === "Delete") editing.remove();
    else if (key === "Delete" && input.role === "combobox" && !input.value) editing.set(undefined);
    else {
      const to = altKey ? undefined : placeAfter(event, at, { row: rows.length - 1, column: columns.length - 1 });
      if (!to) return false;
      if (rows[to.row] && columns[to.column]) goTo(to);
      else if (key === "Enter" && !shiftKey) editing.insert(to.row);
      else return key !== "Tab";
    }
    return true;
  }

  function onKey(event: KeyboardEvent) {
    if (!heed(event)) return;
    event.preventDefault();
    // After a search, Tab also picks what the list has found.
    if (event.key !== "Tab" || !(event.target as HTMLInputElement).value) event.stopPropagation();
  }

  function onPaste(event: ClipboardEvent) {
    const text = event.clipboardData.getData("text/plain");
    const isList = (event.target as HTMLElement).role === "combobox";
    if (!text || !(isList || /[\t\r\n]/.test(text))) return;
    event.preventDefault();
    event.stopPropagation();
    editing.paste(splitBlock(text));
  }

  function cell(row: Row, place: typeof at, column: Column) {
    const [value, mark, { Input }] = [row.cells[column.columnId], markOf(row, column), cellTypeOf(column)];
    const isActive = place.row === at.row && place.column === at.column;
    // A typed cell says itself what it cannot read, and waits with that until one has finished.
    const told = isActive ? row.marks?.[column.columnId] : mark;
    const control = {
      size: "small",
      "aria-label": t("tables.cell", { row: place.row + 1, column: column.label }),
      "aria-describedby": told && markId,
      "aria-invalid": told ? true : undefined,
    } as const;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the arrows reach every cell
      <td
        key={column.columnId}
        data-type={column.type}
        data-active={isActive}
        data-marked={Boolean(told)}
        data-changed={spelling(value) !== spelling(stored.get(row.id)?.cells[column.columnId])}
        onClick={isActive ? undefined : () => goTo(place)}
      >
        {isActive ? <Input control={control} value={value} onChange={editing.set} /> : showCell(column, value, names)}
        {told && (
          <p id={isActive ? markId : undefined} className="danger">
            {told}
          </p>
        )}
      </td>
    );
  }

  return (
    <GridFrame ref={body} columns={columns} name={name} onKeyDownCapture={onKey} onPasteCapture={onPaste}>
      {shown.map((row, index) => (
        <tr key={row.id} data-active={first + index === at.row}>
          <th scope="row">{first + index + 1}</th>
          {columns.map((column, place) => cell(row, { row: first + index, column: place }, column))}
        </tr>
      ))}
    </GridFrame>
  );
}
