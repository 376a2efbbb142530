import { Link } from "react-router";
import { Resource } from "../admin/Resource";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { Permission } from "../app/session";
import { t } from "../i18n";
import { SearchBox } from "../ui/filters";
import { Page } from "../ui/Page";
import { EnabledPill } from "../ui/Pill";
import { useSearch } from "../ui/useSearch";
import { ControlEditor } from "./ControlEditor";
import { Sentence } from "./Sentence";
import type { Control } from "./words";

const edit = Permission.editControls;

export function Controls() {
  const [{ q, page }] = useSearch();
  return (
    <Page title={t("nav.controls")}>
      <p className="muted">{t("controls.hint")}</p>
      <Resource<Control>
        rowKey="controlId"
        query={useGet("/workflow/control/list", { query: { q, pageNum: page } }, { keepPrevious: true })}
        filters={<SearchBox />}
        addText={t("controls.add")}
        permissions={{ add: edit, edit, delete: edit }}
        editor={(props) => <ControlEditor {...props} />}
        nameOf={(row) => row.name}
        deleteQuestion={({ name }) => t("controls.confirmDelete", { name })}
        remove={(row) => api.post("/workflow/control/delete/{ids}", { path: { ids: String(row.controlId) } })}
        columns={[
          { title: t("common.name"), render: (row) => <Link to={`/admin/controls/${row.controlId}`}>{row.name}</Link> },
          { title: t("controls.rule"), render: (row) => <Sentence control={row} /> },
          { title: t("common.status"), render: (row) => <EnabledPill on={Boolean(row.enabled)} /> },
        ]}
      />
    </Page>
  );
}
