import { useQuery } from "@tanstack/react-query";
import { Alert, Pagination } from "antd";
import { useState } from "react";
import { api } from "../api/client";
import type { Definition, Loose, Schemas } from "../api/types";
import { t } from "../i18n";
import { formatTime, joinFacts } from "../i18n/format";
import { numbered } from "../request/title";
import { Way } from "./Way";

const pageSize = 10;

/** Runs a flow's past requests through a stored version, or through unsaved work on it. It is costly, so it runs once. */
export function useBacktest(flowId: number, definition: Loose<Definition> | undefined, enabled: boolean) {
  return useQuery({
    queryKey: ["backtest", flowId, definition],
    queryFn: () => api.post("/workflow/definition/backtest/{flowId}", { path: { flowId }, body: { definition } }),
    enabled,
    staleTime: "static",
    gcTime: 0,
  });
}

export function Backtest({ result: { total, changed, withheld, instances } }: { result: Schemas["Backtest"] }) {
  const [page, setPage] = useState(1);
  const verdict =
    total === 0
      ? t("analysis.noPast")
      : changed
        ? t("analysis.changed", { changed, total })
        : t("analysis.unchanged", { total });
  return (
    <>
      <Alert role="status" type={changed ? "warning" : total ? "success" : "info"} showIcon title={verdict} />
      {withheld > 0 && <p className="muted">{t("analysis.withheld", { withheld })}</p>}
      {instances
        .slice((page - 1) * pageSize, page * pageSize)
        .map(({ instanceId, number, title, applyNickName, createTime, before, after }) => (
          <article key={instanceId} className="box stack tight" aria-label={title}>
            <p className="text">
              {/* In another tab, since unsaved work may lie behind this list. */}
              <a href={`/requests/${instanceId}`} target="_blank" rel="noreferrer">
                {numbered({ number, title })}
              </a>
            </p>
            <p className="muted">{joinFacts(applyNickName, formatTime(createTime))}</p>
            <div className="sides">
              <fieldset aria-label={t("analysis.before")}>
                <p className="muted">{t("analysis.before")}</p>
                <Way way={before} beside={after} />
              </fieldset>
              <fieldset aria-label={t("analysis.after")}>
                <p className="muted">{t("analysis.after")}</p>
                <Way way={after} beside={before} />
              </fieldset>
            </div>
          </article>
        ))}
      <Pagination
        align="end"
        size="small"
        hideOnSinglePage
        showSizeChanger={false}
        current={page}
        pageSize={pageSize}
        total={instances.length}
        onChange={setPage}
      />
      {changed > instances.length && (
        <p className="muted">{t("common.firstOf", { shown: instances.length, total: changed })}</p>
      )}
    </>
  );
}
