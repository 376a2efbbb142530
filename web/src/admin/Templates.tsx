import { useState } from "react";
import { api, putOrPost } from "../api/client";
import { useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { FormBuilder } from "../builder/FormBuilder";
import { readItems } from "../builder/items";
import { t } from "../i18n";
import { FormDialog } from "../ui/FormDialog";
import { SearchBox } from "../ui/filters";
import { Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { timeColumn } from "./DataTable";
import { type EditorProps, permissionsOf, Resource, TextItem } from "./Resource";

type Template = Schemas["FormTemplate"];

function Editor({ row, onClose }: EditorProps<Template>) {
  const [formItems, setItems] = useState(() => readItems(row?.formItems));
  const submit = (values: Partial<Template>) =>
    putOrPost("/workflow/formTemplate", row, { body: { ...values, formItems, formId: row?.formId } });
  return (
    <FormDialog
      title={row?.formName ?? t("admin.addTemplate")}
      width={1000}
      initial={row}
      submit={submit}
      onClose={onClose}
    >
      <div className="pair">
        <TextItem name="formName" label={t("common.name")} />
        <TextItem name="description" label={t("common.description")} optional />
      </div>
      <div className="spaced">
        <FormBuilder items={formItems} onChange={setItems} />
      </div>
    </FormDialog>
  );
}

export function Templates() {
  const [{ q, page }] = useSearch();
  return (
    <Page title={t("nav.templates")}>
      <Resource<Template>
        rowKey="formId"
        query={useGet("/workflow/formTemplate/list", { query: { q, pageNum: page } }, { keepPrevious: true })}
        filters={<SearchBox />}
        addText={t("admin.addTemplate")}
        permissions={permissionsOf("workflow:template")}
        editor={(props) => <Editor {...props} />}
        nameOf={(row) => row.formName}
        remove={(row) => api.post("/workflow/formTemplate/delete/{ids}", { path: { ids: String(row.formId) } })}
        columns={[
          { title: t("common.name"), render: (row) => row.formName },
          { title: t("common.description"), render: (row) => row.description },
          { title: t("builder.fields"), render: (row) => readItems(row.formItems).length },
          timeColumn(t("common.updated"), "updateTime"),
        ]}
      />
    </Page>
  );
}
