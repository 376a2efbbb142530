import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Select, type SelectProps } from "antd";
import { useState } from "react";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { idsOf } from "../api/json";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { marked, type Option, tellApart } from "./options";

export type Directory = "user" | "role" | "dept";
export type Pickable = Directory | "webhook" | "calendar";
type Query = { q?: string; ids?: string; former?: boolean };
type Found = Option<number> & { note?: string };

async function find(kind: Pickable, query: Query): Promise<Found[]> {
  switch (kind) {
    case "user":
      return ((await api.get("/system/user/options", { query })) ?? []).map((user) => ({
        value: user.userId,
        label: marked(user.nickName, user),
        note: user.qualifier === user.userName || user.state === "api_key" ? undefined : user.userName,
      }));
    case "role":
      return ((await api.get("/system/role/options", { query })) ?? []).map((role) => ({
        value: role.roleId,
        label: marked(role.roleName, role),
      }));
    case "dept":
      return ((await api.get("/system/dept/options", { query })) ?? []).map((dept) => ({
        value: dept.deptId,
        label: marked(dept.deptName, dept),
      }));
    case "webhook":
    case "calendar":
      return ((await api.get(`/workflow/${kind}/options`, { query })) ?? []).map((thing) => ({
        value: thing.id,
        label: marked(thing.name, thing),
      }));
  }
}

export function useNames(kind: Pickable, ids: number[]) {
  const { data, isFetching } = useQuery({
    queryKey: [kind, ids],
    queryFn: () => find(kind, { ids: ids.join(), former: true }),
    enabled: ids.length > 0,
    placeholderData: keepPreviousData,
  });
  return (id: number) => data?.find((option) => option.value === id)?.label ?? (isFetching ? "…" : `#${id}`);
}

/** As useNames, outside a component. */
export async function loadNames(kind: Pickable, ids: number[]) {
  const found = ids.length > 0 ? await find(kind, { ids: ids.join(), former: true }) : [];
  return (id: number) => found.find((option) => option.value === id)?.label ?? `#${id}`;
}

/** The names of some ids, as text. */
export function Names({ kind, ids }: { kind: Pickable; ids: unknown }) {
  const list = idsOf(ids);
  return formatList(list.map(useNames(kind, list)));
}

type Props = Omit<SelectProps, "value" | "onChange" | "options" | "mode"> & {
  kind: Pickable;
  /** Also offers those who have left, API keys and what is deleted. That is never for giving work. */
  former?: boolean;
  /** Gives the reason, for one that is shown but cannot be picked. */
  barred?: (id: number) => string | undefined;
  value?: unknown;
} & (
    | { multiple: true; onChange?: (ids: number[]) => void }
    | { multiple?: false; onChange?: (id: number | null) => void }
  );

/** Picks people, roles, departments, endpoints or calendars, searching on the server. */
export function Picker({ kind, former, barred, value, multiple, onChange, ...props }: Props) {
  const [q, setQ] = useState("");
  const [open, setOpen] = useState(false);
  const ids = idsOf(value);
  const nameOf = useNames(kind, ids);
  const found = useQuery({
    queryKey: [kind, q, former],
    queryFn: () => find(kind, { q: q.trim(), former }),
    enabled: open,
  });
  const labelOf = (id: number) => found.data?.find((option) => option.value === id)?.label ?? nameOf(id);
  function change(picked: unknown) {
    const chosen = idsOf(picked);
    setQ("");
    if (multiple) onChange?.(chosen);
    else onChange?.(chosen[0] ?? null);
  }
  return (
    <Select
      allowClear
      placeholder={t("common.searchByName")}
      popupMatchSelectWidth={false}
      {...props}
      mode={multiple ? "multiple" : undefined}
      value={multiple ? ids : ids[0]}
      onChange={change}
      onOpenChange={setOpen}
      showSearch={{ filterOption: false, onSearch: setQ }}
      options={found.data?.map((option) => ({ ...option, disabled: Boolean(barred?.(option.value)) }))}
      labelRender={(option) => labelOf(Number(option.value))}
      optionRender={({ data }) => (
        <>
          {data.label} <span className="muted">{data.note}</span>
          {data.disabled && <p className="muted text">{barred?.(data.value)}</p>}
        </>
      )}
      notFoundContent={found.error?.message ?? t(found.isPending ? "common.loading" : "common.noMatch")}
    />
  );
}

/** Every flow once, by its current version or else its latest. The options name them by code. */
export function useFlows() {
  const query = useGet("/api/workflows/definitions/all");
  const versions = (query.data ?? []).toSorted(
    (a, b) => Number(a.isCurrent) - Number(b.isCurrent) || a.version - b.version,
  );
  const flows = [...new Map(versions.map((flow) => [flow.flowCode, flow])).values()].sort((a, b) =>
    a.flowName.localeCompare(b.flowName),
  );
  const options = tellApart(flows.map((flow) => ({ value: flow.flowCode, label: flow.flowName })));
  const nameOf = (code: string) => options.find((option) => option.value === code)?.label ?? code;
  return { query, versions, flows, options, nameOf };
}
