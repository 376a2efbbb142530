import { Checkbox, Input, Radio, Select } from "antd";
import { useState } from "react";
import { entryOf } from "../api/table";
import type { FormItem } from "../api/types";
import { choices, t } from "../i18n";
import { Field } from "../ui/Field";
import { ColumnChoice, TableChoice, useDataTable } from "./dataTables";
import { firstOptions } from "./items";
import { feeding } from "./lookups";
import type { SettingProps } from "./place";
import { heeds } from "./typeSettings";

/** Keeps only the labels that say something of an option that is there. */
function labelled(options: string[], labels: FormItem["optionLabels"] = {}): Partial<FormItem> {
  const kept = Object.entries(labels).filter(([value, label]) => label && options.includes(value));
  return { options, optionLabels: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}

function Listed({ item, set }: SettingProps) {
  const { optionLabels } = item;
  const options = item.options ?? [];
  const [asked, setAsked] = useState(false);
  const hasLabels = asked || !!optionLabels;
  return (
    <>
      <Field label={t("builder.options")} hint={t("builder.optionsHint")}>
        {(control) => (
          <Select
            {...control}
            mode="tags"
            value={options}
            onChange={(typed) =>
              set(labelled([...new Set(typed.map((text) => text.trim()))].filter(Boolean), optionLabels))
            }
          />
        )}
      </Field>
      <Checkbox
        checked={hasLabels}
        onChange={({ target }) => {
          setAsked(target.checked);
          if (!target.checked) set({ optionLabels: undefined });
        }}
      >
        {t("builder.useLabels")}
      </Checkbox>
      {hasLabels && (
        <div className="pair">
          {options.map((value) => (
            <Field key={value} label={t("builder.labelOf", { value })}>
              {(control) => (
                <Input
                  {...control}
                  maxLength={200}
                  placeholder={value}
                  value={entryOf(optionLabels ?? {}, value) ?? ""}
                  onChange={({ target }) => {
                    setAsked(true);
                    set(labelled(options, { ...optionLabels, [value]: target.value }));
                  }}
                />
              )}
            </Field>
          ))}
        </div>
      )}
    </>
  );
}

function FromTable({ item, set }: SettingProps) {
  const source = item.optionsFrom;
  const table = useDataTable(source?.table);
  if (!source) return null;
  const change = (part: Partial<typeof source>) => set({ optionsFrom: { ...source, ...part } });
  const columns = feeding(item, table?.columns ?? []);
  return (
    <>
      <TableChoice
        value={source.table}
        onChange={(next) => change({ table: next.code, value: feeding(item, next.columns)[0]?.field ?? "", label: "" })}
      />
      {table && (
        <div className="pair">
          <ColumnChoice
            label={t("builder.valueColumn")}
            table={table}
            columns={columns}
            value={source.value}
            onChange={(value) => change({ value })}
          />
          <ColumnChoice
            label={t("builder.labelColumn")}
            allowClear
            placeholder={t("builder.sameColumn")}
            table={table}
            columns={columns}
            value={source.label}
            onChange={(label) => change({ label })}
          />
        </div>
      )}
    </>
  );
}

/** A choice's options: listed here, or taken from a data table. */
export function OptionSettings(props: SettingProps) {
  const { item, set } = props;
  const choose = (fromTable: boolean) =>
    set({
      options: fromTable ? undefined : firstOptions(),
      optionLabels: undefined,
      optionsFrom: fromTable ? { table: "", value: "", label: "" } : undefined,
      default: undefined,
    });
  return (
    <>
      {(heeds(item.type, "optionsFrom") || item.optionsFrom) && (
        <Radio.Group
          aria-label={t("builder.optionSource")}
          options={choices("optionSource")}
          value={item.optionsFrom ? "table" : "listed"}
          onChange={({ target }) => choose(target.value === "table")}
        />
      )}
      {item.optionsFrom ? <FromTable {...props} /> : <Listed {...props} />}
    </>
  );
}
