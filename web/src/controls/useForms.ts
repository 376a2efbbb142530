import { useQueries } from "@tanstack/react-query";
import { api } from "../api/client";
import type { FormItem } from "../api/types";
import { readItems } from "../builder/items";
import { t } from "../i18n";
import { useFlows } from "../ui/Picker";

/** One field as it stands in several forms, with the options of all. */
function united(item: FormItem, twins: FormItem[]): FormItem {
  if (!item.options) return item;
  const options = [...new Set(twins.flatMap((twin) => twin.options ?? []))];
  return { ...item, options, optionLabels: Object.assign({}, ...twins.map((twin) => twin.optionLabels)) };
}

/** The fields that all of some forms have. A flow without a form takes any key, so it rules none out. */
function sharedBy(all: FormItem[][]) {
  const forms = all.filter((form) => form.length > 0);
  return (forms[0] ?? []).flatMap((item) => {
    const twins = forms.flatMap(
      (form) => form.find(({ field, type }) => field === item.field && type === item.type) ?? [],
    );
    return twins.length === forms.length ? united(item, twins) : [];
  });
}

/** The names and the fields of a control's flows. Any member may read these, so an owner needs no right to flows. */
export function useForms(flowCodes: string[]) {
  const { query, flows, nameOf } = useFlows();
  const definitions = useQueries({
    queries: flows
      .filter((flow) => flowCodes.includes(flow.flowCode))
      .map(({ flowId }) => ({
        queryKey: ["/workflow/definition/{flowId}", { path: { flowId } }],
        queryFn: () => api.get("/workflow/definition/{flowId}", { path: { flowId } }),
      })),
  });
  const forms = definitions.map(({ data }) => readItems(data?.formItems));
  const isGone = (code: string) => query.data && !flows.some((flow) => flow.flowCode === code);
  const all = [query, ...definitions];
  return {
    flowName: (code: string) => (isGone(code) ? t("controls.deletedFlow", { code }) : nameOf(code)),
    /** For naming what a control reads already, which may be in only some of the forms. */
    known: forms.flat(),
    shared: {
      data: all.every(({ data }) => data) ? sharedBy(forms) : undefined,
      error: all.find(({ error }) => error)?.error ?? null,
      refetch: () => all.map(({ refetch }) => refetch()),
    },
  };
}
