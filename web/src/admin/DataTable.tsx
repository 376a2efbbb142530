import { Table } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Paged } from "../api/types";
import { t } from "../i18n";
import { formatTime } from "../i18n/format";
import { Pager } from "../ui/filters";
import "./admin.css";
import { Blank, Loaded, type Query } from "../ui/Loaded";

export type Column<T> = { title: string; render: (row: T) => ReactNode };

export type TableProps<T> = {
  rowKey: keyof T & string;
  columns: Column<T>[];
  /** The buttons at the end of a row. */
  tools?: (row: T) => ReactNode;
};

export function timeColumn<K extends string>(title: string, key: K): Column<Record<K, string | null>> {
  return { title, render: (row) => <span className="nowrap">{formatTime(row[key])}</span> };
}

export function RequestLink({ id, children }: { id: number | null; children?: string }) {
  return id ? <Link to={`/requests/${id}`}>{children || `#${id}`}</Link> : null;
}

export function DataTable<T extends object>({ rows, rowKey, columns, tools }: TableProps<T> & { rows: T[] }) {
  if (rows.length === 0) return <Blank />;
  const all = tools
    ? [
        ...columns,
        { title: t("common.actions"), render: (row: T) => <div className="row tight row-tools">{tools(row)}</div> },
      ]
    : columns;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <div className="scroll data" tabIndex={0}>
      <Table<T>
        size="small"
        pagination={false}
        dataSource={rows}
        rowKey={rowKey}
        expandable={{ defaultExpandAllRows: true }}
        columns={all.map(({ title, render }) => ({
          key: title,
          title,
          onCell: () => ({ "data-title": title }) as object,
          render: (_: unknown, row: T) => <div className="cell">{render(row)}</div>,
        }))}
      />
    </div>
  );
}

export function PagedTable<T extends object>({ query, ...table }: TableProps<T> & { query: Query<Paged<T>> }) {
  return (
    <Loaded query={query}>
      {(page) => (
        <>
          <DataTable {...table} rows={page.result ?? []} />
          <Pager page={page} />
        </>
      )}
    </Loaded>
  );
}
