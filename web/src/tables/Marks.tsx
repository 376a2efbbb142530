import { Alert, Button } from "antd";
import { t } from "../i18n";
import { markOf } from "./cells";
import type { Editing } from "./useEditing";

const mostListed = 5;

/** Lists the marked cells of all pages, each with a way to it. */
export function Marks({ editing: { base, rows, at, goTo } }: { editing: Editing }) {
  const marks = rows.flatMap((cells, row) =>
    base.table.columns.flatMap((of, column) => {
      const mark = markOf(cells, of);
      // Half a number is no mistake yet.
      const isBeingTyped = row === at.row && column === at.column && !Object.values(cells.marks ?? {}).includes(mark);
      return mark && !isBeingTyped
        ? { row, column, mark, name: t("tables.cell", { row: row + 1, column: of.label }) }
        : [];
    }),
  );
  if (marks.length === 0) return null;
  const list = marks.slice(0, mostListed).map(({ name, mark, ...place }) => (
    <p key={name} className="text">
      <Button type="link" size="small" className="flush" onClick={() => goTo(place)}>
        {name}
      </Button>{" "}
      {mark}
    </p>
  ));
  return <Alert type="error" showIcon title={t("tables.marked", { number: marks.length })} description={list} />;
}
