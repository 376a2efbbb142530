import { NumberSetting } from "../form/typing/NumberSetting";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import type { SettingProps } from "./place";
import { heeds, holdsList } from "./typeSettings";

/** The range and the decimal places of a number, or how many entries a list may have. */
export function Bounds({ item, set }: SettingProps) {
  const counts = holdsList(item);
  // As text, so that no digit is lost; the server reads it as a number.
  const bound = (key: "min" | "max") => (
    <Field label={t(counts ? `builder.${key}Count` : `builder.${key}`)}>
      {(control) => (
        <NumberSetting<string>
          {...control}
          {...(counts && { min: "1", precision: 0 })}
          stringMode
          controls={false}
          value={item[key]?.toString()}
          onChange={(value) => set({ [key]: value ?? undefined })}
        />
      )}
    </Field>
  );
  return (
    <div className="pair bounds">
      {bound("min")}
      {bound("max")}
      {heeds(item.type, "scale") && (
        <Field label={t("setting.scale")}>
          {(control) => (
            <NumberSetting
              {...control}
              min={0}
              max={16}
              precision={0}
              placeholder={t("builder.anyScale")}
              value={item.scale}
              onChange={(scale) => set({ scale: scale ?? undefined })}
            />
          )}
        </Field>
      )}
    </div>
  );
}
