import { Link } from "react-router";
import { useGet } from "../api/hooks";
import { backups } from "../form/draft";
import { t } from "../i18n";
import { formatTime, joinFacts } from "../i18n/format";
import { ActionButton } from "../ui/ActionButton";
import { Card } from "../ui/Page";
import { deleteDraft, draftLink } from "./serverDraft";

/** A person's unsent forms, to continue or discard: all of them, or those of one flow but the one that is open. */
export function Drafts({ flowCode, except }: { flowCode?: string; except?: string }) {
  // The page is whole without it, so a failure shows nothing.
  const found = useGet("/workflow/draft/list", { query: { flowCode, pageSize: 200 } }, { gcTime: 0 }).data?.result;
  const drafts = found?.filter((draft) => draft.key !== except) ?? [];
  if (drafts.length === 0) return null;
  return (
    <Card title={t("drafts.title")}>
      <ul className="plain stack tight">
        {drafts.map(({ key, title, flowCode, flowName, updateTime }) => {
          const name = title.trim() || flowName;
          return (
            <li key={key} className="row">
              <div className="grow text">
                <Link to={draftLink(flowCode, key)}>{name}</Link>
                <p className="muted">{joinFacts(flowName, t("drafts.savedAt", { time: formatTime(updateTime) }))}</p>
              </div>
              <ActionButton
                danger
                aria-label={t("drafts.discardNamed", { name })}
                confirm={t("drafts.confirmDiscard", { name })}
                act={() => deleteDraft(key).then(() => backups.remove(key))}
              >
                {t("drafts.discard")}
              </ActionButton>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
