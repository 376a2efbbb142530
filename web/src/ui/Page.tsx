import { ArrowLeftOutlined } from "@ant-design/icons";
import { type ReactNode, useEffect } from "react";
import { Link } from "react-router";
import { t } from "../i18n";

type Props = {
  title: string;
  back?: string;
  note?: ReactNode;
  tools?: ReactNode;
  width?: "narrow" | "full";
  children: ReactNode;
};

export function Page({ title, back, note, tools, width, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Countersign`;
  }, [title]);
  return (
    <div className={`page stack ${width ?? ""}`}>
      <header className="row">
        {back && (
          <Link to={back} className="back no-print" aria-label={t("common.back")}>
            <ArrowLeftOutlined aria-hidden />
          </Link>
        )}
        <h1>{title}</h1>
        {note}
        {tools && <div className="row tools no-print">{tools}</div>}
      </header>
      {children}
    </div>
  );
}

export function Card({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <section className="card" aria-label={title}>
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}

/** Names and values. A row without a value is left out. */
export function Facts({ rows }: { rows: [name: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {rows.map(([name, value]) =>
        value ? (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="text">{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}
