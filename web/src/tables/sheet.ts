import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { type Row, rowFrom, type Table } from "./rows";

/** The grid holds and sends all of its rows. A longer table is read page by page, and changed by import. */
export const mostEditable = 5000;
const pageSize = 200;

/** All the rows of one revision, with the table as it was when they were read. */
export type Sheet = { table: Table; revision: number; rows: Row[] };

/** Gives null for a revision that is too long for the grid. */
export async function loadSheet(table: Table, revision: number): Promise<Sheet | null> {
  const read = (pageNum: number) =>
    api.get("/workflow/datatable/rows/{id}", { path: { id: table.tableId }, query: { revision, pageNum, pageSize } });
  const first = await read(1);
  if (first.totalNum > mostEditable) return null;
  const rest = await Promise.all(Array.from({ length: first.totalPage - 1 }, (_, at) => read(at + 2)));
  const rows = [first, ...rest].flatMap((page) => page.result).map((values) => rowFrom(table.columns, values));
  return { table, revision, rows };
}

/** A revision never changes, so it is read again only with another state of its table. */
export const useSheet = (table: Table, revision: number, enabled: boolean) =>
  useQuery({
    queryKey: ["sheet", table.tableId, table.revision, table.effectiveRevision, revision],
    queryFn: () => loadSheet(table, revision),
    enabled,
    staleTime: "static",
    gcTime: 0,
  });

export const upcomingOf = (table: Table, revision: number) => table.upcoming.find((u) => u.revision === revision);

export function standingOf(table: Table, revision: number) {
  if (revision === table.effectiveRevision) return "inEffect";
  return upcomingOf(table, revision) ? "upcoming" : "replaced";
}

/** The revision that has taken a sheet's place in the table as it is now. One that was replaced already has none. */
export function successorOf({ table: then, revision }: Sheet, now: Table) {
  if (standingOf(then, revision) === "replaced") return undefined;
  const time = upcomingOf(then, revision)?.effectiveTime;
  return now.upcoming.find((u) => u.effectiveTime === time)?.revision ?? now.effectiveRevision;
}
