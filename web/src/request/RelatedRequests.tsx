import type { Detail } from "../api/types";
import { RequestLine } from "../form/Requests";
import { labelOf } from "../form/values";
import { t } from "../i18n";
import { Card } from "../ui/Page";

/** The requests that this one names, and those that name it. */
export function RelatedRequests({ request: { related, formItems } }: { request: Detail }) {
  if (related.length === 0) return null;
  return (
    <Card title={t("request.related")}>
      <ul className="plain stack tight">
        {related.map((other) => {
          const item = formItems.find(({ field }) => field === other.field);
          return (
            <li key={`${other.instanceId} ${other.field}`} className="text">
              <RequestLine request={other} />
              <p className="muted">{item ? t("request.namedIn", { field: labelOf(item) }) : t("request.namesThis")}</p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
