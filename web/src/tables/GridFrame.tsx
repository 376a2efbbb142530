import type { ComponentProps } from "react";
import { t } from "../i18n";
import type { Column } from "./rows";
import "./tables.css";

type Props = ComponentProps<"tbody"> & { columns: Column[]; name: string };

/** The table around the rows, whether they are edited or only read. */
export function GridFrame({ columns, name, ...body }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <div className="scroll cells" tabIndex={0}>
      <table className="grid" aria-label={name} style={{ minWidth: 72 + 160 * columns.length }}>
        <thead>
          <tr>
            <th scope="col">{t("importing.row")}</th>
            {columns.map((column) => (
              <th key={column.columnId} scope="col" data-type={column.type} data-required={column.required}>
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody {...body} />
      </table>
    </div>
  );
}
