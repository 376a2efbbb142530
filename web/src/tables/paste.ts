import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { cellTypeOf } from "./cells";
import { placeBlock } from "./clipboard";
import { type Column, newRow, type Place, type Row, type Table, withCell } from "./rows";
import { mostEditable } from "./sheet";
import { formatCount } from "./words";

const cellsInOneCall = 2000;

const keyOf = (column: Column, text: string) => `${column.columnId} ${text}`;

/** Has the server read the cells that only it can, such as people's names, each text once. */
async function understand({ tableId }: Table, lines: string[][], targets: (Column | undefined)[]) {
  const asked = new Map<string, Schemas["WrittenCell"]>();
  for (const [at, column] of targets.entries()) {
    if (!column || cellTypeOf(column).read) continue;
    for (const { [at]: text } of lines) if (text) asked.set(keyOf(column, text), { columnId: column.columnId, text });
  }
  const [all, answers] = [[...asked.values()], [] as Schemas["UnderstoodCell"][]];
  for (let from = 0; from < all.length; from += cellsInOneCall) {
    const cells = all.slice(from, from + cellsInOneCall);
    answers.push(...((await api.post("/workflow/datatable/cells", { body: { tableId, cells } })) ?? []));
  }
  return new Map([...asked.keys()].map((key, at) => [key, answers[at]]));
}

/** Reads a pasted block, and gives the change that lays it over the rows from one on. It refuses what does not fit. */
export async function readPaste(table: Table, block: string[][], at: Place, firstRow: Row) {
  const { lines, targets, ignored, overflows } = placeBlock(block, table.columns, at.column);
  if (overflows) throw new Error(t("tables.pasteTooWide", { room: targets.length }));
  if (at.row + lines.length > mostEditable)
    throw new Error(t("tables.pasteTooLong", { most: formatCount(mostEditable) }));
  const understood = await understand(table, lines, targets);
  function fill(row: Row, line: string[]) {
    let result = row;
    for (const [place, text] of line.entries()) {
      const column = targets[place];
      if (!column) continue;
      const answer = understood.get(keyOf(column, text));
      // Text that cannot be read stays, since a blank cell would match every form.
      const value = cellTypeOf(column).read?.(text) ?? (answer?.problem ? text : answer?.value);
      result = withCell(result, column.columnId, value, answer?.problem);
    }
    return result;
  }
  function change(rows: Row[]) {
    const found = rows.findIndex(({ id }) => id === firstRow.id);
    const start = found < 0 ? rows.length : found;
    return rows.toSpliced(start, lines.length, ...lines.map((line, i) => fill(rows[start + i] ?? newRow(), line)));
  }
  return { change, count: lines.length, ignored };
}
