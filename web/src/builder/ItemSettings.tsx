import { Checkbox, Input, Select } from "antd";
import { type SyntheticEvent, useState } from "react";
import type { FormItem } from "../api/types";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { Bounds } from "./Bounds";
import { ConditionBuilder } from "./ConditionBuilder";
import { withKey } from "./identity";
import { withType } from "./items";
import { MoreSettings } from "./MoreSettings";
import { OptionSettings } from "./OptionSettings";
import type { Place } from "./place";
import { RequestSettings } from "./RequestSettings";
import { keyClash } from "./reading";
import { heeds } from "./typeSettings";
import { ValueSource } from "./ValueSource";

type Props = Place & { types: { value: string | number; label: string }[]; onChange: (item: FormItem) => void };

/** A key changes only once it is whole and free, because conditions and permissions follow it. */
function KeyInput({ onChange, ...place }: Omit<Props, "types">) {
  const { item, form, table } = place;
  const siblings = table?.columns ?? form;
  const [typed, setTyped] = useState<string>();
  const key = typed?.trim() ?? item.field;
  const isFree = /^[^$,，.][^,，.]*$/.test(key) && !siblings.some(({ field }) => field === key);
  const problem = key === item.field ? undefined : isFree ? keyClash(place, key) : "badKey";
  function commit(event: SyntheticEvent) {
    // In a dialog, Enter would also send the form, with the old key.
    event.preventDefault();
    if (!problem && key !== item.field) onChange(withKey(item, key, siblings));
    setTyped(undefined);
  }
  return (
    <Field label={t("builder.key")} error={problem && t(`builder.${problem}`)}>
      {(control) => (
        <Input
          {...control}
          maxLength={100}
          value={typed ?? item.field}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={commit}
          onPressEnter={commit}
        />
      )}
    </Field>
  );
}

/** The panel of a field or column, with the common settings first. */
export function ItemSettings({ types, onChange, ...place }: Props) {
  const { item, form, table } = place;
  const set = (change: Partial<FormItem>) => onChange({ ...item, ...change });
  const props = { ...place, set };
  const others = form.filter((other) => other !== item);
  const text = (key: "label" | "placeholder", maxLength: number) => (
    <Field label={t(`builder.${key}`)}>
      {(control) => (
        <Input
          {...control}
          maxLength={maxLength}
          value={item[key]}
          onChange={(event) => set({ [key]: event.target.value })}
        />
      )}
    </Field>
  );
  return (
    <>
      <div className="pair">
        {text("label", 100)}
        <KeyInput {...place} onChange={onChange} />
      </div>
      <div className="pair">
        <Field label={t("common.type")}>
          {(control) => (
            <Select
              {...control}
              options={types}
              value={item.type}
              onChange={(type) => onChange(withType(item, type))}
            />
          )}
        </Field>
        {text("placeholder", 200)}
      </div>
      <Checkbox checked={item.required} onChange={(event) => set({ required: event.target.checked })}>
        {t("builder.required")}
      </Checkbox>
      {heeds(item.type, "options") && <OptionSettings {...props} />}
      {heeds(item.type, "flowCodes") && <RequestSettings {...props} />}
      <ValueSource {...props} />
      {heeds(item.type, "scale") && <Bounds {...props} />}
      {!table && (others.length > 0 || !!item.showWhen) && (
        <Field label={t("setting.showWhen")}>
          {(control) => (
            <fieldset aria-labelledby={control["aria-labelledby"]}>
              <ConditionBuilder items={others} value={item.showWhen} onChange={(showWhen) => set({ showWhen })} />
            </fieldset>
          )}
        </Field>
      )}
      <MoreSettings key={item.type} {...props} />
    </>
  );
}
