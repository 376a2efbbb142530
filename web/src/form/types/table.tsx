import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Button } from "antd";
import { type KeyboardEvent, use, useRef } from "react";
import type { FormValues } from "../../api/types";
import { t, word } from "../../i18n";
import { IconButton } from "../../ui/IconButton";
import { Operator } from "../operators";
import { rewritten, rowId } from "../rows";
import { Surroundings } from "../surroundings";
import { firstValues, itemsOr, labelOf, rowsOf, valueIn } from "../values";
import { countOf, type FieldType, type InputProps, type ViewProps } from "./fieldType";

/** Enter ends a cell for those who are used to spreadsheets, and the rest of the table is still to come. */
function keepEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

/** A table as a stack of small forms, which wrap on a phone. */
function Rows({ item, control, value, update, nested }: InputProps) {
  const { Fields, errors, path } = nested;
  const results = rowsOf(nested.result);
  // An empty table shows a row to begin with.
  const blank = useRef<FormValues>({});
  const { defaults = {} } = use(Surroundings);
  const newRow = () => firstValues(item.columns ?? [], defaults, item.field);
  const shown = (table: unknown) => (rowsOf(table).length > 0 ? rowsOf(table) : [rewritten(blank.current, newRow())]);
  const rows = shown(value);
  function write(id: number, field: string, cell: unknown) {
    const edited = (row: FormValues) => (rowId(row) === id ? rewritten(row, { ...row, [field]: cell }) : row);
    update((table) => shown(table).map(edited));
  }
  function remove(id: number) {
    blank.current = {};
    update((table) => rowsOf(table).filter((row) => rowId(row) !== id));
  }
  return (
    <fieldset className="stack tight rows" aria-labelledby={control["aria-labelledby"]} onKeyDown={keepEnter}>
      {rows.map((row, index) => {
        const name = t("form.row", { number: index + 1 });
        return (
          <fieldset key={rowId(row)} className="box" aria-label={name}>
            <div className="cells">
              <Fields
                items={item.columns ?? []}
                values={row}
                results={results[index]}
                table={item.field}
                errors={errors}
                path={`${path}[${index}]`}
                onChange={(field, cell) => write(rowId(row), field, cell)}
              />
            </div>
            <IconButton
              size="small"
              icon={<DeleteOutlined />}
              label={t("common.removeNamed", { name })}
              onClick={() => remove(rowId(row))}
            />
          </fieldset>
        );
      })}
      <Button
        type="dashed"
        icon={<PlusOutlined aria-hidden />}
        onClick={() => update((table) => [...shown(table), newRow()])}
      >
        {t("form.addRow")}
      </Button>
    </fieldset>
  );
}

function Grid({ item, value, nested: { Value, isNumeric } }: ViewProps) {
  const rows = rowsOf(value);
  const columns = itemsOr(item.columns, rows).map((column) => ({
    column,
    cells: rows.map((row) => valueIn(row, column.field)),
    className: isNumeric(column) ? "amount" : undefined,
  }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <section className="scroll" tabIndex={0} aria-label={labelOf(item)}>
      <table className="grid cards">
        <thead>
          <tr>
            {columns.map(({ column, className }) => (
              <th key={column.field} className={className}>
                {labelOf(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowId(row)}>
              {columns.map(({ column, cells, className }) => (
                <td key={column.field} className={className} data-label={labelOf(column)}>
                  <div>
                    <Value item={column} value={cells[index]} column={cells} />
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export const table: FieldType = {
  Input: Rows,
  View: Grid,
  hint: countOf,
  settings: { columns: [{ field: "field1", label: word("itemType", "input"), type: "input", required: false }] },
  operators: [Operator.empty],
};
