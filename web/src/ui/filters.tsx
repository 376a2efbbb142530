import { SearchOutlined } from "@ant-design/icons";
import { Input, Pagination, Select } from "antd";
import { useEffect, useEffectEvent, useState } from "react";
import type { Paged } from "../api/types";
import { t } from "../i18n";
import { byLabel, type Option, tellApart } from "./options";
import { type Pickable, Picker } from "./Picker";
import { useSearch } from "./useSearch";

const typingPauseMs = 250;

export function SearchBox({ name = "q", label = t("common.search") }: { name?: string; label?: string }) {
  const [search, setSearch] = useSearch();
  const [typed, setTyped] = useState<string>();
  const applied = search[name] ?? "";
  const apply = useEffectEvent((text: string) => setSearch({ [name]: text }));
  useEffect(() => {
    if (typed === undefined) return;
    if (typed === applied) return setTyped(undefined);
    const timer = setTimeout(() => apply(typed), typingPauseMs);
    return () => clearTimeout(timer);
  }, [typed, applied]);
  return (
    <Input
      allowClear
      maxLength={200}
      prefix={<SearchOutlined aria-hidden />}
      aria-label={label}
      placeholder={label}
      value={typed ?? applied}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

type SelectFilterProps = { name: string; label: string; options: (Option & { hint?: string })[] };

/** A shorter list is quicker to read than to search, and a phone would raise its keyboard. */
const searchedFrom = 10;

export function SelectFilter({ name, label, options }: SelectFilterProps) {
  const [search, setSearch] = useSearch();
  return (
    <Select
      allowClear
      aria-label={label}
      placeholder={label}
      popupMatchSelectWidth={false}
      className={search[name] && "chosen"}
      showSearch={options.length >= searchedFrom && byLabel}
      value={search[name]}
      onChange={(value) => setSearch({ [name]: value })}
      options={tellApart(options).map((option) => ({ ...option, value: String(option.value) }))}
    />
  );
}

type PickerFilterProps = { kind: Pickable; name: string; label: string; former?: boolean };

/** A filter looks at the past too, so it also offers what is gone. */
export function PickerFilter({ kind, name, label, former = true }: PickerFilterProps) {
  const [search, setSearch] = useSearch();
  return (
    <Picker
      kind={kind}
      former={former}
      aria-label={label}
      placeholder={label}
      className={search[name] && "chosen"}
      value={search[name]}
      onChange={(id) => setSearch({ [name]: id ?? undefined })}
    />
  );
}

export function Pager({ page }: { page: Paged<unknown> }) {
  const [, setSearch] = useSearch();
  const last = Math.max(1, Math.ceil(page.totalNum / page.pageSize));
  const turn = (number: number) => setSearch({ page: number > 1 ? number : undefined });
  const turnBack = useEffectEvent(turn);
  // Approving or deleting can empty the last page.
  useEffect(() => {
    if (page.pageIndex > last) turnBack(last);
  }, [page.pageIndex, last]);
  return (
    <Pagination
      align="end"
      size="small"
      hideOnSinglePage
      showSizeChanger={false}
      current={page.pageIndex}
      pageSize={page.pageSize}
      total={page.totalNum}
      showTotal={(total) => t("common.total", { total })}
      onChange={turn}
    />
  );
}
