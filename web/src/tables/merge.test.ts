import { expect, test } from "vitest";
import { identified, mergeRows } from "./merge";
import { type Column, newRow, type Row } from "./rows";

const columns = ["a", "b", "c"].map(
  (field): Column => ({ field, label: field, type: "input", columnId: field, required: false }),
);
const cellsOf = ([a, b, c]: string) => ({ a, b, c });
const read = (rows: string) => rows.split(" ").map((row) => newRow(cellsOf(row)));
const write = (rows: Row[]) =>
  rows.map(({ cells, marks }) => [...Object.values(cells), ...Object.values(marks ?? {})].join("")).join(" ");

// A row is three cells of one letter each. Mine are told apart by their first.
test.each([
  ["cells of one row", "A21 B11 C11", "A12 B11 C11", "A22 B11 C11"],
  ["the same cell", "A21 B11 C11", "A31 B11 C11", "A21!3 B11 C11"],
  ["the same change", "A21 B11 C11", "A21 B11 C11", "A21 B11 C11"],
  ["rows that each added", "M55 A11 B11 C11", "A11 B11 T77 C11", "M55 A11 B11 T77 C11"],
  ["rows that each removed", "B11 C11", "A11 B11", "B11"],
  ["a row that I removed and they changed", "A11 C11", "A11 B12 C11", "A11 B12 C11"],
  ["a row that they removed and I changed", "A11 B12 C11", "A11 C11", "A11 B12 C11"],
  ["my order and their cell", "C11 A11 B11", "A11 B12 C11", "C11 A11 B12"],
  ["their order and my cell", "A11 B12 C11", "C11 B11 A11", "C11 B12 A11"],
])("a merge keeps %s", (_, myRows, theirRows, merged) => {
  const base = read("A11 B11 C11");
  const mine = read(myRows).map((row) => ({ ...row, id: base.find((b) => b.cells.a === row.cells.a)?.id ?? row.id }));
  const theirs = identified(columns, base, read(theirRows));
  expect(write(mergeRows(columns, { base, mine, theirs }, (_, value) => `!${value}`))).toBe(merged);
});
