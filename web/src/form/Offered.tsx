import { useQuery } from "@tanstack/react-query";
import { Select } from "antd";
import { use, useState } from "react";
import { api } from "../api/client";
import { t } from "../i18n";
import { Surroundings } from "./surroundings";
import { type InputProps, lookOf } from "./types/fieldType";
import type { FormSource } from "./useEvaluation";

const pageSize = 50;

function search({ flowId, instanceId, definition }: FormSource, field: string, q: string) {
  const input = { path: { flowId }, query: { field, q, instanceId, pageSize } };
  return definition
    ? api.post("/workflow/definition/options/{flowId}", { ...input, body: { definition } })
    : api.get("/workflow/definition/options/{flowId}", input);
}

type Props = {
  field: InputProps;
  multiple?: boolean;
  chosen: string[];
  /** Names a value that was chosen before this control was shown. */
  nameOf: (value: string) => string;
  onChange: (chosen: string[]) => void;
};

/** Picks among what the server offers for a field: a data table's rows, the people of a scope, or requests. */
export function Offered({ field, multiple, chosen, nameOf, onChange }: Props) {
  const { source = { flowId: 0 } } = use(Surroundings);
  const [q, setQ] = useState("");
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState(new Map<string, string>());
  const { data, error, isPending } = useQuery({
    queryKey: ["offered", open && source, field.name, q.trim()],
    queryFn: () => search(source, field.name, q.trim()),
    enabled: open,
    gcTime: 0,
  });
  function change(given?: string | string[]) {
    const values = [given ?? []].flat();
    const labels = data?.result.filter(({ value }) => values.includes(value)) ?? [];
    setPicked(new Map([...picked, ...labels.map(({ value, label }) => [value, label] as const)]));
    setQ("");
    onChange(values);
  }
  function toggle(opens: boolean) {
    setOpen(opens);
    if (!opens) setQ("");
  }
  const { result: options = [], totalNum: total = 0 } = data ?? {};
  return (
    <Select<string | string[]>
      {...lookOf(field)}
      allowClear
      placeholder={field.item.placeholder || t("common.search")}
      mode={multiple ? "multiple" : undefined}
      value={multiple ? chosen : chosen[0]}
      onChange={change}
      onOpenChange={toggle}
      showSearch={{ filterOption: false, onSearch: setQ }}
      options={options}
      labelRender={({ value }) => picked.get(String(value)) ?? nameOf(String(value))}
      optionRender={({ label }) => <span className="text">{label}</span>}
      notFoundContent={error?.message ?? t(isPending ? "common.loading" : "common.noMatch")}
      popupRender={(list) => (
        <>
          {list}
          {total > options.length && (
            <p className="muted more-options">{t("form.moreOptions", { shown: options.length, total })}</p>
          )}
        </>
      )}
    />
  );
}
