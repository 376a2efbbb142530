import { use, useLayoutEffect, useRef } from "react";
import type { FormItem } from "../api/types";
import { t } from "../i18n";
import { type Control, Field } from "../ui/Field";
import { formPath } from "./check";
import { Value } from "./FormView";
import { fieldTypeOf } from "./fieldTypes";
import { Surroundings } from "./surroundings";
import type { FieldsProps } from "./types/fieldType";
import { computedBy, labelOf, valueIn } from "./values";

type ResultProps = { item: FormItem; value: unknown; control: Control; inRow: boolean };

function Result({ item, value, control, inRow }: ResultProps) {
  const { stale } = use(Surroundings);
  return (
    // A screen reader would otherwise read out a whole column.
    <output {...control} className="result text" aria-busy={stale} aria-live={inRow ? "off" : undefined}>
      <Value item={item} value={value} />
    </output>
  );
}

/** The controls of a form, or of one row of a table, each with its error. */
export function FormFields({
  items,
  values,
  results = {},
  onChange,
  errors = {},
  path = formPath,
  table,
}: FieldsProps) {
  // Two uploads can end between two renders, and the second must build on the first.
  const latest = useRef({ values, onChange });
  useLayoutEffect(() => {
    latest.current = { values, onChange };
  });
  function update(field: string, change: (value: unknown) => unknown) {
    const { values, onChange } = latest.current;
    // A field that was cleared is told from one that was never touched, which takes its default.
    const value = change(valueIn(values, field)) ?? null;
    latest.current.values = { ...values, [field]: value };
    onChange(field, value);
  }
  return items.map((item) => {
    const at = `${path}.${item.field}`;
    const { Input, hint, problem } = fieldTypeOf(item);
    const [value, result, by] = [valueIn(values, item.field), valueIn(results, item.field), computedBy(item)];
    const hints = [by && t(`form.${by}`), hint?.(item)].filter(Boolean);
    return (
      <Field
        key={item.fieldId || item.field}
        label={labelOf(item)}
        required={item.required && !by}
        // The server's advice on unreadable text is in the API's notation, not the person's.
        error={errors[at] && (problem?.(value) ?? errors[at])}
        hint={table ? undefined : hints.join(" · ") || undefined}
      >
        {(control) =>
          by ? (
            <Result item={item} value={result} control={control} inRow={!!table} />
          ) : (
            <Input
              item={item}
              name={table ? `${table}.${item.field}` : item.field}
              control={control}
              value={value}
              onChange={(next) => update(item.field, () => next)}
              update={(change) => update(item.field, change)}
              nested={{ Fields: FormFields, errors, path: at, result }}
            />
          )
        }
      </Field>
    );
  });
}
