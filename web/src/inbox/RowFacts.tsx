import type { Schemas } from "../api/types";

export type Summary = Schemas["SummaryField"][] | null;

/** A request's number, if it has one, and then its title. */
export const numbered = ({ number, title }: { number?: string; title: string }) =>
  number ? `${number} ${title}` : title;

/** The fields that a flow shows beside the title. The server has left out those that the reader may not see. */
export function SummaryFields({ summary }: { summary?: Summary }) {
  if (!summary?.length) return null;
  return (
    <dl className="summary-fields">
      {summary.map(({ field, label, text }) => (
        <div key={field}>
          <dt className="muted">{label}</dt> <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
