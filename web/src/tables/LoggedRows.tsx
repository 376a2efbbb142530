import { isObject } from "../api/json";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { formatTime, joinFacts } from "../i18n/format";
import { describeSave } from "./words";

/** A save of a table's rows, in the log of changes. The figures go with the table when that is deleted. */
export function LoggedRows({ change: { after, rows } }: { change: Schemas["Change"] }) {
  if (!isObject(after) || !after.saves) return null;
  const facts =
    rows &&
    joinFacts(
      t("tables.revisionNumber", { revision: rows.revision }),
      describeSave(rows),
      `${t("tables.effective")} ${formatTime(rows.effectiveTime)}`,
    );
  return (
    <p className="text">
      <span className="muted">{t("tables.rows")}:</span> {facts ?? t("common.saved")}
    </p>
  );
}
