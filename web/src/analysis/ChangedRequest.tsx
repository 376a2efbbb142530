import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { formatTime, joinFacts } from "../i18n/format";
import { Way } from "./Way";

type Props = {
  request: Schemas["Difference"];
  name: string;
  /** The catalogue's group that names the two sides. */
  words: "analysis" | "tables";
};

/** A past request's way, beside the one that it would take after a change. */
export function ChangedRequest({ request, name, words }: Props) {
  const { instanceId, title, applyNickName, createTime, before, after } = request;
  return (
    <article className="box stack tight" aria-label={title}>
      <p className="text">
        {/* In another tab, since unsaved work may lie behind this list. */}
        <a href={`/requests/${instanceId}`} target="_blank" rel="noreferrer">
          {name}
        </a>
      </p>
      <p className="muted">{joinFacts(applyNickName, formatTime(createTime))}</p>
      <div className="sides">
        <fieldset aria-label={t(`${words}.before`)}>
          <p className="muted">{t(`${words}.before`)}</p>
          <Way way={before} beside={after} />
        </fieldset>
        <fieldset aria-label={t(`${words}.after`)}>
          <p className="muted">{t(`${words}.after`)}</p>
          <Way way={after} beside={before} />
        </fieldset>
      </div>
    </article>
  );
}
