import type { Schemas } from "../api/types";
import { t, word } from "../i18n";
import { formatDecimal, joinFacts } from "../i18n/format";
import type { Column } from "./rows";

export const formatCount = (count: number) => formatDecimal(String(count));

export const typeName = (type: Column["type"]) => word(type === "dept" ? "directory" : "itemType", type);

export const describeColumn = ({ label, field, type, required }: Column) =>
  `${label} (${joinFacts(field !== label && field, typeName(type), required && t("tables.required"))})`;

export const describeSave = ({ rowCount, added, removed }: Schemas["DataRevision"]) =>
  t("tables.counts", { rows: formatCount(rowCount), added: formatCount(added), removed: formatCount(removed) });
