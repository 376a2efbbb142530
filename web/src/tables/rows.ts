import { textOf } from "../api/json";
import type { FormValues, Schemas } from "../api/types";
import { isBlank, valueIn } from "../form/values";

export type Table = Schemas["DataTable"];
export type Column = Schemas["DataColumn"];

/** Cells go by their column's id, which outlasts a new key. A mark says what is amiss with a cell. */
export type Row = { id: number; cells: FormValues; marks?: Record<string, string | undefined> };

/** A cell's place in the grid, counted from 0. */
export type Place = { row: number; column: number };

let lastId = 0;

export const newRow = (cells: FormValues = {}): Row => ({ id: ++lastId, cells });

export const rowFrom = (columns: Column[], values: FormValues) =>
  newRow(Object.fromEntries(columns.map((column) => [column.columnId, valueIn(values, column.field)])));

export const valuesOf = (columns: Column[], { cells }: Row): FormValues =>
  Object.fromEntries(columns.flatMap((c) => (isBlank(cells[c.columnId]) ? [] : [[c.field, cells[c.columnId]]])));

export const withCell = (row: Row, column: string, value: unknown, mark?: string): Row => ({
  id: row.id,
  cells: { ...row.cells, [column]: value },
  marks: { ...row.marks, [column]: mark },
});

/** Equal for two cells that would be stored alike. */
export const spelling = (value: unknown) => (isBlank(value) ? "" : textOf(value));

export const contentOf = (columns: Column[], row: Row) =>
  JSON.stringify(columns.map((column) => spelling(row.cells[column.columnId])));

/** The server passes over a row that is all blank. */
export const filled = (rows: Row[]) => rows.filter((row) => !isBlank(row.cells));

export function areSame(columns: Column[], some: Row[], others: Row[]) {
  const [a, b] = [filled(some), filled(others)];
  const isSame = (row: Row, other?: Row) =>
    row === other || (other && contentOf(columns, row) === contentOf(columns, other));
  return a.length === b.length && a.every((row, at) => isSame(row, b[at]));
}

/** A grid keeps one row, so that there is somewhere to type or paste. */
export const atLeastOne = (rows: Row[]) => (rows.length > 0 ? rows : [newRow()]);

export function moved(rows: Row[], from: number, to: number) {
  const row = rows[from];
  return row && rows[to] ? rows.toSpliced(from, 1).toSpliced(to, 0, row) : rows;
}
