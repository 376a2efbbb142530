import { idsOf, listOf, textOf } from "../api/json";
import type { FormItem, FormValues } from "../api/types";
import { t } from "../i18n";
import { formatDecimal, formatList, formatTime } from "../i18n/format";
import { Names } from "../ui/Picker";
import { derive } from "./derive";
import { FileList } from "./Files";
import { isBlank, labelOf, rowsOf, valueIn } from "./values";

/** A flow without form items takes any object, and its keys then stand for the items. */
function itemsOr(items: FormItem[] | null | undefined, records: FormValues[]): FormItem[] {
  if (items?.length) return items;
  return [...new Set(records.flatMap(Object.keys))].map((field) => ({ field, label: field, type: "input" }));
}

export function Value({ item, value }: { item?: FormItem; value: unknown }) {
  if (isBlank(value)) return <span className="muted">—</span>;
  switch (item?.type) {
    case "number":
      return formatDecimal(textOf(value));
    case "datetime":
      return formatTime(textOf(value));
    case "daterange":
      return listOf(value).join(" – ");
    case "checkbox":
      return formatList(listOf(value).map(textOf));
    case "switch":
      return t(value ? "common.yes" : "common.no");
    case "user":
      return <Names kind="user" ids={value} />;
    case "file":
    case "image":
      return <FileList ids={idsOf(value)} />;
    case "table":
      return <Table item={item} rows={rowsOf(value)} />;
    default:
      return textOf(value);
  }
}

function Table({ item, rows }: { item: FormItem; rows: FormValues[] }) {
  const columns = itemsOr(item.columns, rows);
  const numbered = rows.map((row, index) => ({ row, number: index + 1 }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <section className="scroll" tabIndex={0} aria-label={labelOf(item)}>
      <table className="grid">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.field}>{labelOf(column)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {numbered.map(({ row, number }) => (
            <tr key={number}>
              {columns.map((column) => (
                <td key={column.field} className={column.type === "number" ? "nowrap" : undefined}>
                  <Value item={column} value={valueIn(row, column.field)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** A form, to read. */
export function FormView({ items, values, except = [] }: { items: FormItem[]; values: FormValues; except?: string[] }) {
  const applying = derive(items, values).items.map((item) => item.field);
  const applies = (item: FormItem) =>
    !item.showWhen || applying.includes(item.field) || !isBlank(valueIn(values, item.field));
  return (
    <dl className="facts">
      {itemsOr(items, [values])
        .filter((item) => !except.includes(item.field) && applies(item))
        .map((item) => (
          <div key={item.field}>
            <dt>{labelOf(item)}</dt>
            <dd className="text">
              <Value item={item} value={valueIn(values, item.field)} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
