import { type Column, contentOf, type Row, spelling, withCell } from "./rows";

/** Stored rows have no ids. This gives those of a newer revision the ids of the rows that they come from. */
export function identified(columns: Column[], base: Row[], newer: Row[]): Row[] {
  const places = new Map<string, number[]>();
  for (const [at, row] of base.entries()) {
    const content = contentOf(columns, row);
    places.set(content, [...(places.get(content) ?? []), at]);
  }
  const origins = newer.map((row) => places.get(contentOf(columns, row))?.shift());
  const taken = new Set(origins);
  const shared = (a: Row, b?: Row) =>
    columns
      .map((column) => column.columnId)
      .filter((column) => spelling(a.cells[column]) === spelling(b?.cells[column])).length;
  let next = 0;
  return newer.map((row, at) => {
    // A changed row stands where the old one stood, and has kept most of its cells.
    const isChanged = next < base.length && !taken.has(next) && 2 * shared(row, base[next]) >= columns.length;
    const origin = origins[at] ?? (isChanged ? next : undefined);
    if (origin === undefined) return row;
    taken.add(origin);
    next = origin + 1;
    return { ...row, id: base[origin]?.id ?? row.id };
  });
}

const byId = (rows: Row[]) => new Map(rows.map((row) => [row.id, row]));

/** The ids of a list, with each one that only the other has behind the one that it follows there. */
function woven(list: Row[], other: Row[]) {
  const known = byId(list);
  const behind = new Map<number | undefined, number[]>();
  let anchor: number | undefined;
  for (const { id } of other) {
    if (known.has(id)) anchor = id;
    else behind.set(anchor, [...(behind.get(anchor) ?? []), id]);
  }
  return [...(behind.get(undefined) ?? []), ...list.flatMap(({ id }) => [id, ...(behind.get(id) ?? [])])];
}

function isReordered(base: Row[], rows: Row[]) {
  const order = (list: Row[], other: Map<number, Row>) => list.flatMap(({ id }) => (other.has(id) ? id : [])).join();
  return order(base, byId(rows)) !== order(rows, byId(base));
}

type Sides = { base: Row[]; mine: Row[]; theirs: Row[] };

/**
 * Makes both people's changes to the same rows. Where both changed a cell, mine stays, marked with theirs. A row that
 * one removed and the other changed stays too.
 */
export function mergeRows(columns: Column[], sides: Sides, clashMark: (column: Column, theirs: unknown) => string) {
  const [base, mine, theirs] = [byId(sides.base), byId(sides.mine), byId(sides.theirs)];
  const ids = isReordered(sides.base, sides.mine) ? woven(sides.mine, sides.theirs) : woven(sides.theirs, sides.mine);
  return ids.flatMap((id): Row[] => {
    const [old, own, other] = [base.get(id), mine.get(id), theirs.get(id)];
    if (!old || !own || !other) {
      const only = own ?? other;
      return only && (!old || contentOf(columns, only) !== contentOf(columns, old)) ? [only] : [];
    }
    let row = own;
    for (const column of columns) {
      const key = column.columnId;
      const [was, my, their] = [old, own, other].map(({ cells }) => spelling(cells[key]));
      if (their === was || their === my) continue;
      if (my === was) row = withCell(row, key, other.cells[key]);
      else row = withCell(row, key, own.cells[key], clashMark(column, other.cells[key]));
    }
    return [row];
  });
}
