import { Link } from "react-router";
import { FillButton } from "../ai/wishes";
import { useGet } from "../api/hooks";
import { t } from "../i18n";
import { fold } from "../i18n/fold";
import { Avatar } from "../ui/Avatar";
import { SearchBox } from "../ui/filters";
import { Blank, Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { Drafts } from "./Drafts";
import "./request.css";

export function Catalogue() {
  const [{ q = "" }] = useSearch();
  return (
    <Page
      title={t("nav.new")}
      tools={
        <div className="row tight">
          <FillButton />
          <SearchBox />
        </div>
      }
    >
      {!q && <Drafts />}
      <Loaded query={useGet("/api/workflows/definitions/published")}>
        {(flows) => {
          const found = flows?.filter((flow) => fold(`${flow.flowName} ${flow.description}`).includes(fold(q)));
          if (!found?.length) return <Blank>{t(q ? "common.noMatch" : "request.noFlows")}</Blank>;
          return (
            <ul className="plain catalogue">
              {found.map((flow) => (
                <li key={flow.flowId}>
                  <Link className="card" to={`/new/${encodeURIComponent(flow.flowCode)}`}>
                    <Avatar name={flow.flowName} thing />
                    <div className="grow text">
                      <h2>{flow.flowName}</h2>
                      <p className="muted">{flow.description}</p>
                    </div>
                  </Link>
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Page>
  );
}
