import { textOf } from "../api/json";
import type { FormItem, FormValues } from "../api/types";
import { fieldTypeOf, isNumeric } from "./fieldTypes";
import { isBlank, itemsOr, labelOf, valueIn } from "./values";

export function Value({ item, value, column }: { item?: FormItem; value: unknown; column?: unknown[] }) {
  if (isBlank(value)) return <span className="muted">—</span>;
  if (!item) return textOf(value);
  const { View } = fieldTypeOf(item);
  return <View item={item} value={value} column={column} nested={{ Value, isNumeric }} />;
}

type Props = { items: FormItem[]; values: FormValues; except?: string[] };

/** A form, to read. */
export function FormView({ items, values, except = [] }: Props) {
  return (
    <dl className="facts">
      {itemsOr(items, [values])
        .filter((item) => !except.includes(item.field))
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
