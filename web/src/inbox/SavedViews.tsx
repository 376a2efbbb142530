import { Button, Select } from "antd";
import { lazy, Suspense, useState } from "react";
import { useSearchParams } from "react-router";
import { api } from "../api/client";
import { useAction, useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { byLabel } from "../ui/options";

const SaveViewDialog = lazy(() => import("./SaveViewDialog"));

export type ListName = Schemas["SavedView"]["list"];

/** The same filters are the same view, in whatever order they were set and on whatever page. */
function filtersIn(query: string | URLSearchParams) {
  const params = new URLSearchParams(query);
  params.delete("page");
  params.sort();
  return params.toString();
}

/** Picks, saves and deletes the reader's named filters of a list. */
export function SavedViews({ list }: { list: ListName }) {
  const [params, setParams] = useSearchParams();
  const [saving, setSaving] = useState(false);
  const [pickedId, setPickedId] = useState<number>();
  const views = useGet("/workflow/view/list", { query: { list, pageSize: 200 } }).data?.result ?? [];
  const remove = useAction((id: number) => api.post("/workflow/view/delete/{ids}", { path: { ids: String(id) } }));
  const filters = filtersIn(params);
  const matching = views.filter((view) => filtersIn(view.query) === filters);
  const shown = matching.find((view) => view.viewId === pickedId) ?? matching[0];
  function pick(id?: number) {
    setPickedId(id);
    setParams(views.find((view) => view.viewId === id)?.query ?? "");
  }
  return (
    <>
      {views.length > 0 && (
        <Select
          allowClear
          aria-label={t("inbox.views")}
          placeholder={t("inbox.views")}
          popupMatchSelectWidth={false}
          showSearch={views.length >= 10 && byLabel}
          options={views.map((view) => ({ value: view.viewId, label: view.name }))}
          value={shown?.viewId}
          onChange={pick}
        />
      )}
      {/* One button, so that the focus stays on it. Deleting asks nothing: the filters stay, to be saved again. */}
      {(shown || filters) && (
        <Button loading={remove.busy} onClick={() => (shown ? remove.run(shown.viewId) : setSaving(true))}>
          {t(shown ? "inbox.deleteView" : "inbox.saveView")}
        </Button>
      )}
      <Suspense>
        {saving && (
          <SaveViewDialog
            list={list}
            query={filters}
            taken={views.map(({ name }) => name)}
            onClose={() => setSaving(false)}
          />
        )}
      </Suspense>
    </>
  );
}
