import { Button } from "antd";
import { useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { Pager } from "../ui/filters";
import { Blank, Loaded } from "../ui/Loaded";
import { useSearch } from "../ui/useSearch";
import { showCell, useCellNames } from "./cells";
import { GridFrame } from "./GridFrame";
import { pageSize } from "./keys";
import { rowFrom, type Table } from "./rows";

type Props = { table: Table; revision: number; onShow?: (rowNumber: number) => void };

function Rows({ table: { columns, name }, page, onShow }: Props & { page: Schemas["RowsPage"] }) {
  const rows = page.result.map((values) => rowFrom(columns, values));
  const names = useCellNames(columns, rows);
  return (
    <GridFrame columns={columns} name={name}>
      {page.rowNumbers.map((number, at) => (
        <tr key={number}>
          <th scope="row">
            {onShow ? (
              <Button
                type="link"
                size="small"
                className="flush"
                aria-label={t("tables.editRow", { row: number })}
                onClick={() => onShow(number)}
              >
                {number}
              </Button>
            ) : (
              number
            )}
          </th>
          {columns.map((column) => (
            <td key={column.columnId} data-type={column.type}>
              {showCell(column, rows[at]?.cells[column.columnId], names)}
            </td>
          ))}
        </tr>
      ))}
    </GridFrame>
  );
}

/** The saved rows of a revision of any length, paged and searched by the server. */
export function RowViewer(props: Props) {
  const [{ q, page: pageNum, tab }] = useSearch();
  const query = useGet(
    "/workflow/datatable/rows/{id}",
    { path: { id: props.table.tableId }, query: { revision: props.revision, q, pageNum, pageSize } },
    { keepPrevious: true },
  );
  // The page in the address is then the other tab's.
  if (tab) return null;
  return (
    <Loaded query={query}>
      {(page) => (
        <>
          {page.totalNum > 0 ? (
            <Rows {...props} page={page} />
          ) : (
            <Blank>{t(q ? "common.noMatch" : "common.empty")}</Blank>
          )}
          <Pager page={page} />
        </>
      )}
    </Loaded>
  );
}
