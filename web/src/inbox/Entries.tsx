import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Paged } from "../api/types";
import { t } from "../i18n";
import { formatTime } from "../i18n/format";
import { Avatar } from "../ui/Avatar";
import { Pager } from "../ui/filters";
import { Blank, Loaded, type Query } from "../ui/Loaded";
import { useSearch } from "../ui/useSearch";
import { type Summary, SummaryFields } from "./RowFacts";

type EntryProps = {
  to?: string;
  title: string;
  summary?: Summary;
  time: string;
  person?: string;
  unread?: boolean;
  lead?: ReactNode;
  state?: ReactNode;
  children: ReactNode;
};

/** One row of an inbox. */
export function Entry({ to, title, summary, time, person, unread, lead, state, children }: EntryProps) {
  return (
    <li className="entry">
      {lead}
      {person && <Avatar name={person} />}
      <div className="grow">
        {unread && <span className="dot" role="img" aria-label={t("inbox.unread")} />}
        {to ? (
          <Link className="title" to={to}>
            {title}
          </Link>
        ) : (
          <span className="title">{title}</span>
        )}
        <SummaryFields summary={summary} />
        <div className="muted text">{children}</div>
      </div>
      <div className="aside">
        <div className="row tight">{state}</div>
        <time className="muted" dateTime={time}>
          {formatTime(time)}
        </time>
      </div>
    </li>
  );
}

export function Entries<T>({
  query,
  empty,
  children,
}: {
  query: Query<Paged<T>>;
  empty?: string;
  children: (row: T) => ReactNode;
}) {
  const filtered = Object.keys(useSearch()[0]).some((name) => name !== "tab");
  return (
    <Loaded query={query}>
      {(page) => (
        <>
          {page.result?.length ? (
            <ul className="plain">{page.result.map(children)}</ul>
          ) : (
            <Blank>{filtered ? t("common.noMatch") : empty}</Blank>
          )}
          <Pager page={page} />
        </>
      )}
    </Loaded>
  );
}
