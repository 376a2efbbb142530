import { SearchOutlined } from "@ant-design/icons";
import { Input, Pagination, Select } from "antd";
import { useEffect, useEffectEvent, useState } from "react";
import type { Paged } from "../api/types";
import { t } from "../i18n";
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
      prefix={<SearchOutlined aria-hidden />}
      aria-label={label}
      placeholder={label}
      value={typed ?? applied}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

type SelectFilterProps = { name: string; label: string; options: { value: string | number; label: string }[] };

export function SelectFilter({ name, label, options }: SelectFilterProps) {
  const [search, setSearch] = useSearch();
  return (
    <Select
      allowClear
      aria-label={label}
      placeholder={label}
      popupMatchSelectWidth={false}
      value={search[name]}
      onChange={(value) => setSearch({ [name]: value })}
      options={options.map((option) => ({ ...option, value: String(option.value) }))}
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
