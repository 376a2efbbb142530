import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Button } from "antd";
import type { FormItem, FormValues } from "../api/types";
import { t } from "../i18n";
import { formatDecimal } from "../i18n/format";
import { type Control, Field } from "../ui/Field";
import { IconButton } from "../ui/IconButton";
import { type Errors, formPath } from "./check";
import { writing } from "./derive";
import { ValueInput } from "./ValueInput";
import { labelOf, rowsOf, valueIn } from "./values";

type Props = {
  items: FormItem[];
  values: FormValues;
  onChange: (field: string, value: unknown) => void;
  /** The fields to offer, if not all. The others only feed conditions and sums. */
  writable?: string[];
  errors?: Errors;
  path?: string;
};

function boundsOf({ min, max, sumOf }: FormItem) {
  if (sumOf) return t("form.computed");
  const [low, high] = [min, max].map((bound) => formatDecimal(String(bound ?? "")));
  if (low && high) return t("form.between", { low, high });
  return (low && t("form.atLeast", { low })) || (high && t("form.atMost", { high })) || undefined;
}

/** The controls of a form, or of one row of a table, each with its error. */
export function FormFields({ items, values, onChange, writable, errors = {}, path = formPath }: Props) {
  const form = writing(items, values, writable);
  return form.items.map((item) => {
    const at = `${path}.${item.field}`;
    const input = {
      item,
      value: valueIn(form.values, item.field),
      onChange: (value: unknown) => onChange(item.field, value),
    };
    return (
      <Field
        key={item.field}
        label={labelOf(item)}
        required={item.required}
        error={errors[at]}
        hint={item.type === "number" && path === formPath ? boundsOf(item) : undefined}
      >
        {(control) =>
          item.type === "table" ? (
            <Rows {...input} control={control} errors={errors} path={at} />
          ) : (
            <ValueInput {...input} control={control} />
          )
        }
      </Field>
    );
  });
}

type RowsProps = {
  item: FormItem;
  control: Control;
  value: unknown;
  onChange: (rows: FormValues[]) => void;
  errors: Errors;
  path: string;
};

/** A table as a stack of small forms, which wrap on a phone. */
function Rows({ item, control, value, onChange, errors, path }: RowsProps) {
  const given = rowsOf(value);
  const rows = given.length > 0 ? given : [{}];
  return (
    <fieldset className="stack tight rows" aria-labelledby={control["aria-labelledby"]}>
      {rows.map((row, index) => {
        const name = t("form.row", { number: index + 1 });
        return (
          <fieldset key={name} className="box" aria-label={name}>
            <div className="cells">
              <FormFields
                items={item.columns ?? []}
                values={row}
                errors={errors}
                path={`${path}[${index}]`}
                onChange={(field, cell) => onChange(rows.with(index, { ...row, [field]: cell }))}
              />
            </div>
            <IconButton
              size="small"
              icon={<DeleteOutlined />}
              label={t("common.removeNamed", { name })}
              onClick={() => onChange(rows.toSpliced(index, 1))}
            />
          </fieldset>
        );
      })}
      <Button type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => onChange([...rows, {}])}>
        {t("form.addRow")}
      </Button>
    </fieldset>
  );
}
