import { Pagination } from "antd";
import { type ReactNode, useState } from "react";
import { t } from "../i18n";

type Props<T> = {
  rows: T[];
  pageSize?: number;
  /** How many there are in all, if the rows are only the first of them. */
  total?: number;
  children: (shown: T[]) => ReactNode;
};

/** A list that has been read already, a page at a time. */
export function Paged<T>({ rows, pageSize = 10, total = rows.length, children }: Props<T>) {
  const [page, setPage] = useState(1);
  return (
    <>
      {children(rows.slice((page - 1) * pageSize, page * pageSize))}
      <Pagination
        align="end"
        size="small"
        hideOnSinglePage
        showSizeChanger={false}
        current={page}
        pageSize={pageSize}
        total={rows.length}
        onChange={setPage}
      />
      {total > rows.length && <p className="muted">{t("common.firstOf", { shown: rows.length, total })}</p>}
    </>
  );
}
