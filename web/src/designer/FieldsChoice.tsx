import { Select } from "antd";
import { wordsOf } from "../api/json";
import type { FormItem } from "../api/types";
import { namingFields } from "../builder/fieldName";
import { fieldOptions } from "../form/values";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { byLabel } from "../ui/options";

type Props = {
  name: "summaryFields" | "reapproveFields";
  items: FormItem[];
  value: unknown;
  most?: number;
  error?: string;
  onChange: (fields: string[]) => void;
};

/** Chooses the fields of one of the flow's settings, in the order in which they are picked. */
export function FieldsChoice({ name, items, value, most, error, onChange }: Props) {
  return (
    <Field label={t(`setting.${name}`)} hint={t(`designer.${name}Hint`)} error={error}>
      {(control) => (
        <Select
          {...control}
          {...namingFields(items)}
          // A flow without a form takes any key.
          mode={items.length > 0 ? "multiple" : "tags"}
          maxCount={most}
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
