import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Select, type SelectProps } from "antd";
import { useState } from "react";
import { api } from "../api/client";
import type { FormItem } from "../api/types";
import { t } from "../i18n";

type Source = NonNullable<FormItem["optionsFrom"]>;

function useOptions(optionsFrom: Source, q: string) {
  const definition = { formItems: [{ field: "choice", type: "select" as const, optionsFrom }] };
  const input = { path: { flowId: 0 }, query: { field: "choice", q }, body: { definition } };
  return useQuery({
    queryKey: ["tableOptions", input],
    queryFn: () => api.post("/workflow/definition/options/{flowId}", input),
    placeholderData: keepPreviousData,
  });
}

function Label({ source, value }: { source: Source; value: string }) {
  return useOptions(source, value).data?.result.find((option) => option.value === value)?.label ?? value;
}

type Props = Pick<SelectProps, "aria-label" | "placeholder"> & {
  source: Source;
  multiple: boolean;
  values: string[];
  onChange: (values: string[]) => void;
};

/** Picks a condition's values from a data table by their labels. One that the table lacks today can be typed. */
export function TableOptionSelect({ source, multiple, values, onChange, ...named }: Props) {
  const [typed, setTyped] = useState("");
  const q = typed.trim();
  const { data, error, isFetching } = useOptions(source, q);
  const found = data?.result ?? [];
  const isNew = q && !isFetching && !found.some(({ value }) => value === q);
  return (
    <Select<string | string[]>
      {...named}
      mode={multiple ? "multiple" : undefined}
      showSearch={{ filterOption: false, onSearch: setTyped }}
      options={isNew ? [...found, { value: q, label: q }] : found}
      labelRender={({ value }) => <Label source={source} value={String(value)} />}
      notFoundContent={error?.message ?? t(isFetching ? "common.loading" : "common.noMatch")}
      value={multiple ? values : values[0]}
      onChange={(picked) => {
        setTyped("");
        onChange([picked].flat());
      }}
    />
  );
}
