import { Select } from "antd";
import { wordsOf } from "../api/json";
import type { FormItem } from "../api/types";
import { namingFields } from "../builder/fieldName";
import { fieldOptions } from "../form/values";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { byLabel } from "../ui/options";

const mostFields = 6;

type Props = { items: FormItem[]; value: unknown; error?: string; onChange: (fields: string[]) => void };

/** Chooses the fields that lists, messages and mail show beside the title, in the order in which they are picked. */
export function SummaryChoice({ items, value, error, onChange }: Props) {
  return (
    <Field label={t("setting.summaryFields")} hint={t("designer.summaryFieldsHint")} error={error}>
      {(control) => (
        <Select
          {...control}
          {...namingFields(items)}
          // A flow without a form takes any key.
          mode={items.length > 0 ? "multiple" : "tags"}
          maxCount={mostFields}
          showSearch={byLabel}
          placeholder={t("common.none")}
          options={fieldOptions(items)}
          value={wordsOf(value)}
          onChange={(fields) => onChange(fields)}
        />
      )}
    </Field>
  );
}
