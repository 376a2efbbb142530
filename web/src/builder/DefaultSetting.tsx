import { Checkbox } from "antd";
import type { FormItem } from "../api/types";
import { formPath } from "../form/check";
import { FormFields } from "../form/FormFields";
import { unsavedForm } from "../form/FormPreview";
import { Surroundings } from "../form/surroundings";
import { isBlank } from "../form/values";
import { t } from "../i18n";
import { BuiltIn } from "./builtIns";
import type { SettingProps } from "./place";

const moving: Partial<Record<FormItem["type"], { value: string; text: string }>> = {
  date: { value: BuiltIn.today, text: t("builder.startsToday") },
  daterange: { value: BuiltIn.today, text: t("builder.startsToday") },
  user: { value: BuiltIn.user, text: t("builder.startsApplicant") },
};

/** A field's first value, entered with the field's own control. */
export function DefaultSetting({ item, set, fault }: SettingProps & { fault?: string }) {
  const builtIn = moving[item.type];
  const isBuiltIn = !!builtIn && item.default === builtIn.value;
  const { field, type, options, optionLabels, optionsFrom, userScope } = item;
  const control: FormItem = { field, type, options, optionLabels, optionsFrom, userScope, label: t("setting.default") };
  // A single choice cannot be taken back, and a dropdown's can.
  if (type === "radio") control.type = "select";
  return (
    <>
      {!isBuiltIn && (
        <Surroundings value={{ source: unsavedForm([control]) }}>
          <FormFields
            items={[control]}
            values={{ [field]: item.default }}
            errors={fault ? { [`${formPath}.${field}`]: fault } : undefined}
            onChange={(_, value) => set({ default: isBlank(value) || value === false ? undefined : value })}
          />
        </Surroundings>
      )}
      {builtIn && (
        <Checkbox
          checked={isBuiltIn}
          onChange={({ target }) => set({ default: target.checked ? builtIn.value : undefined })}
        >
          {builtIn.text}
        </Checkbox>
      )}
    </>
  );
}
