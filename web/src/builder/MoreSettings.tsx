import { Checkbox, Input } from "antd";
import { useState } from "react";
import { unsavedForm } from "../form/FormPreview";
import { useEvaluation } from "../form/useEvaluation";
import { isBlank, isComputed } from "../form/values";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { ScopeInput } from "../ui/Scope";
import { Bounds } from "./Bounds";
import { DefaultSetting } from "./DefaultSetting";
import { Grouping } from "./Grouping";
import type { SettingProps } from "./place";
import { faultOf, sampleOf } from "./sample";
import { heeds, holdsList } from "./typeSettings";

function Unique({ set, ...place }: SettingProps) {
  const { uniqueBy, type } = place.item;
  return (
    <>
      <Checkbox checked={!!uniqueBy} onChange={({ target }) => set({ uniqueBy: target.checked ? [] : undefined })}>
        {t(type === "daterange" ? "builder.noOverlap" : "builder.unique")}
      </Checkbox>
      {uniqueBy && (
        <Grouping
          {...place}
          label={t("builder.uniqueAmong")}
          none={t("computing.allRequests")}
          value={uniqueBy}
          onChange={(keys) => set({ uniqueBy: keys })}
        />
      )}
    </>
  );
}

/** The settings that few fields need. They are folded away unless one is in use. */
export function MoreSettings(props: SettingProps) {
  const { item, table, set } = props;
  const has = (setting: keyof typeof item) => heeds(item.type, setting);
  const counts = holdsList(item);
  const [inUse] = useState(
    !!item.uniqueBy || !isBlank([item.default, item.pattern, item.userScope, counts ? [item.min, item.max] : []]),
  );
  const sample = sampleOf(props);
  const isChecked = !!item.pattern || item.default !== undefined;
  const { error } = useEvaluation(isChecked ? unsavedForm(sample) : undefined, {});
  const fault = (setting: string) => (isChecked ? faultOf(error, sample, props, setting) : undefined);
  const parts = {
    default: has("default") && !isComputed(item),
    unique: (has("uniqueBy") && !table) || !!item.uniqueBy,
  };
  if (!parts.default && !parts.unique && !counts && !has("pattern")) return null;
  return (
    <details open={inUse}>
      <summary>{t("builder.more")}</summary>
      <div className="stack">
        {parts.default && <DefaultSetting {...props} fault={fault("default")} />}
        {has("pattern") && (
          <Field label={t("setting.pattern")} hint={t("builder.patternHint")} error={fault("pattern")}>
            {(control) => (
              <Input
                {...control}
                maxLength={500}
                spellCheck={false}
                value={item.pattern}
                onChange={({ target }) => set({ pattern: target.value || undefined })}
              />
            )}
          </Field>
        )}
        {counts && <Bounds {...props} />}
        {parts.unique && <Unique {...props} />}
        {has("userScope") && (
          <fieldset className="stack" aria-label={t("setting.userScope")}>
            <div>
              <h3>{t("setting.userScope")}</h3>
              <p className="muted">{t("builder.userScopeHint")}</p>
            </div>
            <ScopeInput
              value={item.userScope}
              onChange={(scope) => set({ userScope: scope as typeof item.userScope })}
            />
          </fieldset>
        )}
      </div>
    </details>
  );
}
