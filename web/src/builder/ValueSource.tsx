import { Select } from "antd";
import { use } from "react";
import type { FormItem } from "../api/types";
import { FilledForm } from "../form/FilledForm";
import { unsavedForm } from "../form/FormPreview";
import { isNumeric } from "../form/fieldTypes";
import { useFilling } from "../form/useFilling";
import { computedBy } from "../form/values";
import { choices, t } from "../i18n";
import { Field } from "../ui/Field";
import { BuiltIn } from "./builtIns";
import { FieldSelect } from "./FieldSelect";
import { emptyFormula, FormulaBox } from "./FormulaBox";
import { withColumns } from "./identity";
import { LookupBuilder } from "./LookupBuilder";
import type { Place, SettingProps } from "./place";
import { faultOf, SampleValues, sampleOf } from "./sample";
import { TotalBuilder, totalled } from "./TotalBuilder";
import { heeds } from "./typeSettings";

type Source = NonNullable<ReturnType<typeof computedBy>>;

const summable = (form: FormItem[]) => withColumns(form).filter((item) => !form.includes(item) && isNumeric(item));

/** Each way to compute a field: whether it can be used here, and what it starts as. */
const sources: Record<Source, { fits?: (place: Place) => boolean; first: (place: Place) => unknown }> = {
  sumOf: {
    fits: ({ form, table }) => !table && summable(form).length > 0,
    first: ({ form }) => summable(form)[0]?.field,
  },
  formula: { first: () => emptyFormula },
  lookup: { first: () => ({ table: "", take: "", where: [] }) },
  runningTotal: {
    fits: ({ table }) => !table,
    first: (place) => ({ of: totalled(place)[0]?.field ?? "", by: [BuiltIn.user], period: "year" }),
  },
};
const sourceNames = Object.keys(sources) as Source[];

function SumChoice({ item, form, set }: SettingProps) {
  return (
    <Field label={t("setting.sumOf")} hint={t("builder.sumHint")}>
      {(control) => (
        <FieldSelect<string>
          {...control}
          offered={summable(form)}
          known={form}
          value={item.sumOf}
          onChange={(sumOf) => set({ sumOf })}
        />
      )}
    </Field>
  );
}

/** A formula or a lookup, over the server's result for a sample of its inputs. */
function Tried(props: SettingProps) {
  const { formula, lookup } = props.item;
  const { values, onChange, timezone } = use(SampleValues);
  const items = sampleOf(props);
  const isWhole = lookup ? !!lookup.take && (lookup.where ?? []).every(({ field }) => field) : !!formula?.trim();
  const form = useFilling({ source: isWhole ? unsavedForm(items, timezone) : undefined, items, values });
  const fault = isWhole ? faultOf(form.failure?.error, items, props, lookup ? "lookup" : "formula") : undefined;
  return (
    <>
      {lookup ? <LookupBuilder {...props} /> : <FormulaBox {...props} fault={fault} />}
      {lookup && fault && (
        <p className="danger" role="alert">
          {fault}
        </p>
      )}
      {isWhole && (
        <fieldset className="box stack sample" aria-label={t("computing.sample")}>
          <h3>{t("computing.sample")}</h3>
          <FilledForm form={fault ? { ...form, failure: undefined } : form} onChange={onChange} />
        </fieldset>
      )}
    </>
  );
}

/** How a field or column gets its value: people type it, or the server computes it in one of four ways. */
export function ValueSource(props: SettingProps) {
  const { item, set } = props;
  const source = computedBy(item);
  const offered = sourceNames.filter(
    (name) => name === source || (heeds(item.type, name) && (sources[name].fits?.(props) ?? true)),
  );
  if (offered.length === 0) return null;
  function choose(next: Source | "typed") {
    const settings = sourceNames.map((name) => [name, name === next ? sources[name].first(props) : undefined]);
    set({ ...Object.fromEntries(settings), default: undefined });
  }
  return (
    <>
      <Field label={t("computing.source")}>
        {(control) => (
          <Select<Source | "typed">
            {...control}
            options={choices("valueSource", ["typed", ...offered])}
            value={source ?? "typed"}
            onChange={choose}
          />
        )}
      </Field>
      {source === "sumOf" && <SumChoice {...props} />}
      {source === "runningTotal" && <TotalBuilder {...props} />}
      {(source === "formula" || source === "lookup") && <Tried key={source} {...props} />}
    </>
  );
}
