import { useQuery } from "@tanstack/react-query";
import { Select, type SelectProps } from "antd";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { byLabel, tellApart } from "../ui/options";

export type DataTable = Schemas["DataTable"];
export type DataColumn = Schemas["DataColumn"];

async function allTables(): Promise<DataTable[]> {
  const tables: DataTable[] = [];
  for (let pageNum = 1; ; pageNum++) {
    const { result, totalPage } = await api.get("/workflow/datatable/list", { query: { pageNum, pageSize: 200 } });
    tables.push(...result);
    if (pageNum >= totalPage) return tables;
  }
}

const useDataTables = () => useQuery({ queryKey: ["dataTables"], queryFn: allTables });

export const useDataTable = (code?: string) => useDataTables().data?.find((table) => table.code === code);

export const columnOf = (table: DataTable | undefined, key?: string) =>
  table?.columns.find(({ field }) => field === key);

export const columnName = (table: DataTable | undefined, key: string) => columnOf(table, key)?.label || key;

export function TableChoice({ value, onChange }: { value: string; onChange: (table: DataTable) => void }) {
  const { data: tables, error, isPending } = useDataTables();
  const isGone = !!value && tables?.every(({ code }) => code !== value);
  return (
    <Field
      label={t("computing.table")}
      error={isGone ? t("computing.tableGone", { code: value }) : error?.message}
      hint={tables?.length === 0 ? t("computing.noTables") : undefined}
    >
      {(control) => (
        <Select
          {...control}
          status={control["aria-invalid"] && "error"}
          loading={isPending}
          showSearch={byLabel}
          options={tellApart((tables ?? []).map(({ code, name }) => ({ value: code, label: name })))}
          value={value || undefined}
          onChange={(picked) => {
            const table = tables?.find(({ code }) => code === picked);
            if (table) onChange(table);
          }}
        />
      )}
    </Field>
  );
}

/** What is wrong with a column that a setting names, where these are the ones that it could. */
export function columnFault(table: DataTable, key: string | undefined, fitting: DataColumn[]) {
  if (!key || fitting.some(({ field }) => field === key)) return undefined;
  return t(columnOf(table, key) ? "computing.columnUnfit" : "computing.columnGone", { name: columnName(table, key) });
}

type SelectColumnProps = Omit<SelectProps<string>, "options"> & { table: DataTable; columns: DataColumn[] };

export function ColumnSelect({ table, columns, value, ...props }: SelectColumnProps) {
  return (
    <Select
      {...props}
      status={columnFault(table, value ?? undefined, columns) ? "error" : undefined}
      popupMatchSelectWidth={false}
      options={columns.map(({ field, label }) => ({ value: field, label: label || field }))}
      labelRender={(option) => columnName(table, String(option.value))}
      notFoundContent={t("computing.noColumnFits")}
      value={value || undefined}
    />
  );
}

export function ColumnChoice({ label, ...props }: SelectColumnProps & { label: string }) {
  return (
    <Field label={label} error={columnFault(props.table, props.value ?? undefined, props.columns)}>
      {(control) => <ColumnSelect {...control} {...props} />}
    </Field>
  );
}
