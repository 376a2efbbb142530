import { Alert } from "antd";
import type { Detail } from "../api/types";
import { fieldName } from "../builder/fieldName";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { outsideForm } from "./outsideForm";

/** Tells the applicant what they can change without losing the approvals that they have. */
export function Correction({ request: { correction, formItems } }: { request: Detail }) {
  if (!correction) return null;
  const node = correction.nodeName;
  const fields = formatList(correction.fields.map((field) => fieldName([...formItems, ...outsideForm], field)));
  const title = fields ? t("request.correctable", { node, fields }) : t("request.notCorrectable", { node });
  return <Alert type="info" role="status" showIcon title={title} />;
}
