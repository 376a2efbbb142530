import { Checkbox, Select } from "antd";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { Field } from "../ui/Field";
import { byLabel } from "../ui/options";
import { useFlows } from "../ui/Picker";
import type { SettingProps } from "./place";

/** Which requests a request field may name. */
export function RequestSettings({ item, set }: SettingProps) {
  const { options, query } = useFlows();
  const codes = item.flowCodes ?? [];
  const gone = query.data ? codes.filter((code) => !options.some(({ value }) => value === code)) : [];
  return (
    <>
      <Field
        label={t("setting.flowCodes")}
        hint={t("builder.flowCodesHint")}
        error={gone.length > 0 ? t("builder.flowsGone", { codes: formatList(gone) }) : undefined}
      >
        {(control) => (
          <Select
            {...control}
            mode="multiple"
            placeholder={t("builder.anyFlow")}
            showSearch={byLabel}
            options={options}
            value={codes}
            onChange={(flowCodes) => set({ flowCodes })}
          />
        )}
      </Field>
      <Checkbox checked={item.approvedOnly} onChange={({ target }) => set({ approvedOnly: target.checked })}>
        {t("setting.approvedOnly")}
      </Checkbox>
    </>
  );
}
