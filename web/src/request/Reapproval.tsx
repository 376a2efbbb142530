import { Alert } from "antd";
import type { Detail } from "../api/types";
import { fieldName } from "../builder/fieldName";
import { t } from "../i18n";
import { formatList } from "../i18n/format";

type Props = { request: Detail; changed?: string[] };

/** Tells an approver which edits start a new round: of all that they can make, or of those that they have made. */
export function Reapproval({ request: { reapproval, formItems }, changed }: Props) {
  const named = (fields: string[]) =>
    formatList(fields.filter((field) => changed?.includes(field) ?? true).map((field) => fieldName(formItems, field)));
  const [sure, maybe] = [named(reapproval.fields), named(reapproval.maybeFields)];
  const words = sure && changed ? "edits.startsRound" : "edits.wouldStartRound";
  const lines = [
    sure && t(words, { fields: sure }),
    maybe && !(sure && changed) && t("edits.mayStartRound", { fields: maybe }),
  ];
  const text = lines.filter(Boolean).join("\n");
  if (!text) return null;
  if (!changed) return <p className="muted text">{text}</p>;
  return <Alert className="spaced" type="warning" role="status" showIcon title={text} />;
}
