import { Alert, Pagination } from "antd";
import { useState } from "react";
import { Way } from "../analysis/Way";
import type { Schemas } from "../api/types";
import { t, word } from "../i18n";
import { formatTime, joinFacts } from "../i18n/format";
import { Pill } from "../ui/Pill";
import { describeSave } from "./words";

const pageSize = 5;

function Changed({ request }: { request: Schemas["Difference"] }) {
  const { instanceId, title, applyNickName, createTime, before, after } = request;
  return (
    <article className="box stack tight" aria-label={title}>
      <p className="text">
        {/* In another tab, since unsaved rows lie behind this list. */}
        <a href={`/requests/${instanceId}`} target="_blank" rel="noreferrer">
          {title}
        </a>
      </p>
      <p className="muted">{joinFacts(applyNickName, formatTime(createTime))}</p>
      <div className="sides">
        <fieldset aria-label={t("tables.before")}>
          <p className="muted">{t("tables.before")}</p>
          <Way way={before} beside={after} />
        </fieldset>
        <fieldset aria-label={t("tables.after")}>
          <p className="muted">{t("tables.after")}</p>
          <Way way={after} beside={before} />
        </fieldset>
      </div>
    </article>
  );
}

/** What a dry run has found. */
export function Trial({ tried: result }: { tried: Schemas["SavedRows"] }) {
  const [findings, changed, total] = [result.findings ?? [], result.changed ?? [], result.tried ?? 0];
  const [page, setPage] = useState(1);
  const verdict = changed.length
    ? t("analysis.changed", { changed: changed.length, total })
    : t("analysis.unchanged", { total });
  return (
    <>
      <p>
        <strong>{describeSave(result)}</strong>
      </p>
      {result.rowCount === 0 && <Alert type="warning" showIcon title={t("tables.noRows")} />}
      {result.warnings?.map((warning) => (
        <Alert key={warning} type="warning" showIcon title={warning} />
      ))}
      <h3>{t("tables.findings")}</h3>
      {findings.length === 0 && <p className="muted">{t("tables.noFindings")}</p>}
      {[...findings.entries()].map(([key, { severity, message }]) => (
        <p key={key} className="text">
          <Pill tone={severity === "info" ? "blue" : "amber"}>{word("severity", severity)}</Pill> {message}
        </p>
      ))}
      <h3>{t("analysis.backtest")}</h3>
      {total > 0 && <Alert role="status" type={changed.length ? "warning" : "success"} showIcon title={verdict} />}
      <p className="muted">{t(total > 0 ? "tables.triedHint" : "analysis.noPast")}</p>
      {changed.slice((page - 1) * pageSize, page * pageSize).map((request) => (
        <Changed key={request.instanceId} request={request} />
      ))}
      <Pagination
        align="end"
        size="small"
        hideOnSinglePage
        showSizeChanger={false}
        current={page}
        pageSize={pageSize}
        total={changed.length}
        onChange={setPage}
      />
    </>
  );
}
