import { Alert } from "antd";
import { ChangedRequest } from "../analysis/ChangedRequest";
import type { Schemas } from "../api/types";
import { t, word } from "../i18n";
import { Paged } from "../ui/Paged";
import { Pill } from "../ui/Pill";
import { describeSave } from "./words";

/** What a dry run has found. */
export function Trial({ tried: result }: { tried: Schemas["SavedRows"] }) {
  const [findings, changed, total] = [result.findings ?? [], result.changed ?? [], result.tried ?? 0];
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
      <Paged rows={changed} pageSize={5}>
        {(shown) =>
          shown.map((request) => (
            <ChangedRequest key={request.instanceId} request={request} name={request.title} words="tables" />
          ))
        }
      </Paged>
    </>
  );
}
