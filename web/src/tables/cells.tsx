import { Input, Select } from "antd";
import type { ReactNode } from "react";
import { idsOf, textOf } from "../api/json";
import { dates } from "../form/typing/dates";
import { type Notation, problemIn } from "../form/typing/notation";
import { numbers } from "../form/typing/numbers";
import { TypedInput } from "../form/typing/TypedInput";
import { isBlank } from "../form/values";
import { t } from "../i18n";
import { formatDecimal, formatList } from "../i18n/format";
import { loadNames, Picker, useNames } from "../ui/Picker";
import type { Column, Row } from "./rows";

type Control = { "aria-label": string; "aria-describedby"?: string; "aria-invalid"?: true; size: "small" };
type InputProps = { control: Control; value: unknown; onChange: (value: unknown) => void };
type Names = Record<"user" | "dept", (id: number) => string>;

type CellType = {
  Input: (props: InputProps) => ReactNode;
  show: (value: unknown, names: Names) => string;
  /** Reads pasted text as this person writes it. Without this, the server reads it. */
  read?: (text: string) => string;
  problem?: (value: unknown) => string | undefined;
};

/** A picked cell holds text only if that was pasted and could not be read. */
const unread = (value: unknown) => (typeof value === "string" && value) || undefined;
const pickAnother = (value: unknown) => unread(value) && t("tables.unread");

const typed = (notation: Notation, show: (value: string) => string): CellType => ({
  Input: ({ control, value, onChange }) => (
    <TypedInput {...control} notation={notation} value={textOf(value)} onChange={onChange} />
  ),
  show: (value) => show(textOf(value)),
  // A spreadsheet copies an amount as it is shown, with its currency's sign.
  read: (text) => notation.read(text.replace(/\p{Sc}/u, "")) ?? text,
  problem: (value) => problemIn(notation, textOf(value)),
});

const picked = (kind: keyof Names): CellType => ({
  Input: ({ control, value, onChange }) => (
    <Picker
      {...control}
      // A new control has its list closed, so the arrows move on in the grid.
      key={textOf(value)}
      kind={kind}
      multiple
      placeholder={unread(value) ?? t("common.searchByName")}
      value={unread(value) ? [] : value}
      onChange={onChange}
    />
  ),
  show: (value, names) => unread(value) ?? formatList(idsOf(value).map(names[kind])),
  problem: pickAnother,
});

const yesOrNo = (value: unknown) => t(value ? "common.yes" : "common.no");

const cellTypes: Record<Column["type"], CellType> = {
  input: {
    Input: ({ control, value, onChange }) => (
      <Input {...control} autoComplete="off" value={textOf(value)} onChange={({ target }) => onChange(target.value)} />
    ),
    show: textOf,
    read: (text) => text,
  },
  number: typed(numbers, formatDecimal),
  date: typed(dates, textOf),
  switch: {
    Input: ({ control, value, onChange }) => (
      <Select
        {...control}
        allowClear
        placeholder={unread(value)}
        options={[1, 0].map((option) => ({ value: option, label: yesOrNo(option) }))}
        value={typeof value === "boolean" ? Number(value) : undefined}
        onChange={(option?: number) => onChange(option === undefined ? undefined : option === 1)}
      />
    ),
    show: (value) => unread(value) ?? yesOrNo(value),
    problem: pickAnother,
  },
  user: picked("user"),
  dept: picked("dept"),
};

export const columnTypes = Object.keys(cellTypes) as Column["type"][];
export const cellTypeOf = (column: Column) => cellTypes[column.type];

/** Why a cell cannot be sent. */
export function problemOf(row: Row, column: Column) {
  const problem = cellTypeOf(column).problem?.(row.cells[column.columnId]);
  return problem && (row.marks?.[column.columnId] ?? problem);
}

export const markOf = (row: Row, column: Column) => row.marks?.[column.columnId] ?? problemOf(row, column);

export const showCell = (column: Column, value: unknown, names: Names) =>
  isBlank(value) ? "" : cellTypeOf(column).show(value, names);

function idsIn(kind: keyof Names, columns: Column[], rows: Row[]) {
  const cells = columns.flatMap((c) => (c.type === kind ? rows.map((row) => row.cells[c.columnId]) : []));
  return [...new Set(cells.filter(Array.isArray).flatMap(idsOf))].sort((a, b) => a - b);
}

/** Names all the people and departments in some rows, with one call for each kind. */
export const useCellNames = (columns: Column[], rows: Row[]): Names => ({
  user: useNames("user", idsIn("user", columns, rows)),
  dept: useNames("dept", idsIn("dept", columns, rows)),
});

export const loadCellNames = async (columns: Column[], rows: Row[]): Promise<Names> => ({
  user: await loadNames("user", idsIn("user", columns, rows)),
  dept: await loadNames("dept", idsIn("dept", columns, rows)),
});
