import { FilterOutlined } from "@ant-design/icons";
import { Button, Input } from "antd";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { download } from "../api/client";
import { entryOf } from "../api/table";
import { choices, t } from "../i18n";
import { ownZone, today } from "../i18n/format";
import { DownloadButton } from "../ui/DownloadButton";
import { SearchBox, SelectFilter } from "../ui/filters";
import { useFlows } from "../ui/Picker";
import { usePhone } from "../ui/useMedia";
import { useSearch } from "../ui/useSearch";
import { type ListName, SavedViews } from "./SavedViews";

const FieldFilterDialog = lazy(async () => ({ default: (await import("./FieldFilter")).FieldFilterDialog }));
const FieldFilterText = lazy(async () => ({ default: (await import("./FieldFilter")).FieldFilterText }));

/** The start of a day on the reader's clock. The API would take a bare date as UTC. */
function startOf(date: string | undefined, daysLater = 0) {
  const time = new Date(`${date}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.getFullYear() < 10_000 ? time.toISOString() : undefined;
}

/** The period that the date filters in the address stand for. */
export function usePeriod() {
  const [{ from, to }] = useSearch();
  return { beginTime: from && startOf(from), endTime: to && startOf(to, 1) };
}

/** The status filter also offers the groups of statuses that the dashboard counts. */
const endedOf: Record<string, boolean> = { open: false, ended: true };

/** The query that the filters in the address stand for. */
export function useRequestFilter() {
  const [{ q, where, title, flowCode, status, page }] = useSearch();
  const ended = entryOf(endedOf, status ?? "");
  return {
    q,
    where,
    title,
    flowCode,
    status: ended === undefined ? status : undefined,
    ended,
    ...usePeriod(),
    pageNum: page,
  };
}

export function DateFilter({ name, label }: { name: string; label: string }) {
  const [search, setSearch] = useSearch();
  // Held here while it is typed, since the address changes a moment later and would undo a half-typed year.
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      type="date"
      prefix={<span className="muted nowrap">{label}</span>}
      aria-label={label}
      value={typed ?? search[name] ?? ""}
      onChange={(event) => {
        setTyped(event.target.value);
        setSearch({ [name]: event.target.value });
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

type ExportProps = {
  list: `/workflow/${"instance/my" | "instance/list" | "task/todo" | "task/done" | "record/cc"}`;
  title: string;
  /** Filters besides those that every list has. */
  more?: Record<string, string | undefined>;
};

/** Saves every row that the filters in the address match. */
export function ExportButton({ list, title, more }: ExportProps) {
  const { pageNum: _, ...filter } = useRequestFilter();
  const query = { ...filter, ...more, timezone: ownZone };
  return (
    <DownloadButton get={() => download(`${list}/export`, `${title} ${today()}.xlsx`, { query })}>
      {t("inbox.export")}
    </DownloadButton>
  );
}

type FiltersProps = {
  /** The list whose saved views are offered. */
  list?: ListName;
  withStatus?: boolean;
  children?: ReactNode;
};

export function RequestFilters({ list, withStatus = true, children }: FiltersProps) {
  const { flows } = useFlows();
  const [{ q: _q, title, page: _page, tab: _tab, ...narrowed }] = useSearch();
  const [unfolded, setUnfolded] = useState(Object.keys(narrowed).length > 0);
  const [editing, setEditing] = useState(false);
  const phone = usePhone();
  return (
    <search className="row filters">
      <SearchBox />
      {/* A link may ask for titles alone. */}
      {title && <SearchBox name="title" label={t("inbox.searchTitle")} />}
      {phone && (
        <Button icon={<FilterOutlined aria-hidden />} aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {t("inbox.filters")}
        </Button>
      )}
      {(unfolded || !phone) && (
        <>
          <SelectFilter
            name="flowCode"
            label={t("common.flow")}
            options={flows.map((flow) => ({ value: flow.flowCode, label: flow.flowName }))}
          />
          {withStatus && (
            <SelectFilter
              name="status"
              label={t("common.status")}
              options={[...choices("status"), ...choices("statusGroup")]}
            />
          )}
          <DateFilter name="from" label={t("inbox.from")} />
          <DateFilter name="to" label={t("inbox.to")} />
          {children}
          <Button onClick={() => setEditing(true)}>{t("inbox.byFields")}</Button>
          {list && <SavedViews list={list} />}
        </>
      )}
      <Suspense>{narrowed.where && <FieldFilterText />}</Suspense>
      <Suspense>{editing && <FieldFilterDialog onClose={() => setEditing(false)} />}</Suspense>
    </search>
  );
}
