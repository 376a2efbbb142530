import { Select } from "antd";
import type { FormItem } from "../api/types";
import { isNumeric } from "../form/fieldTypes";
import { NumberSetting } from "../form/typing/NumberSetting";
import { choices, t } from "../i18n";
import { Field } from "../ui/Field";
import { FieldSelect } from "./FieldSelect";
import { Grouping } from "./Grouping";
import type { Place, SettingProps } from "./place";
import { settingsOf } from "./typeSettings";

type Total = NonNullable<FormItem["runningTotal"]>;

export const spanOf = ({ period, withinDays }: Partial<Total>) => period || (withinDays ? "days" : "ever");

export const totalled = ({ item, form }: Place) =>
  form.filter((other) => other !== item && isNumeric(other) && !other.runningTotal);

export function TotalBuilder({ set, ...place }: SettingProps) {
  const { form, item } = place;
  const total = item.runningTotal;
  if (!total) return null;
  const change = (part: Partial<Total>) => set({ runningTotal: { ...total, ...part } });
  const span = spanOf(total);
  const changeSpan = (next: typeof span) =>
    change({
      period: next === "ever" || next === "days" ? undefined : next,
      withinDays: next === "days" ? 30 : undefined,
      dateField: next === "ever" ? undefined : total.dateField,
    });
  return (
    <>
      <div className="pair">
        <Field label={t("computing.of")}>
          {(control) => (
            <FieldSelect<string>
              {...control}
              offered={totalled(place)}
              known={form}
              value={total.of}
              onChange={(of) => change({ of })}
            />
          )}
        </Field>
        <Grouping
          {...place}
          label={t("computing.by")}
          none={t("computing.allRequests")}
          value={total.by}
          onChange={(by) => change({ by })}
        />
      </div>
      <div className="pair">
        <Field label={t("computing.span")}>
          {(control) => <Select {...control} options={choices("totalSpan")} value={span} onChange={changeSpan} />}
        </Field>
        {span === "days" && (
          <Field label={t("computing.withinDays")}>
            {(control) => (
              <NumberSetting
                {...control}
                min={1}
                max={3660}
                precision={0}
                value={total.withinDays}
                onChange={(withinDays) => withinDays && change({ withinDays })}
              />
            )}
          </Field>
        )}
        {(span !== "ever" || total.dateField) && (
          <Field label={t("computing.dateField")}>
            {(control) => (
              <FieldSelect<string>
                {...control}
                allowClear
                placeholder={t("computing.dayOfSubmitting")}
                offered={form.filter(({ type }) => settingsOf(type).comparesWith === "date")}
                known={form}
                value={total.dateField}
                onChange={(dateField) => change({ dateField })}
              />
            )}
          </Field>
        )}
      </div>
      <p className="muted">{t("computing.totalHint")}</p>
    </>
  );
}
