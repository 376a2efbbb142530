import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import type { FormItem } from "../api/types";
import { labelOf } from "../form/values";
import { useFlows } from "../ui/Picker";
import { readItems } from "./items";

/** The fields of the flows that a form's request fields allow, keyed "trip.budget" and labelled likewise. */
export function useRelatedFields(form: FormItem[]): FormItem[] {
  const flows = useFlows().flows.filter(({ flowCode }) => form.some((item) => item.flowCodes?.includes(flowCode)));
  const ids = flows.map(({ flowId }) => flowId);
  const { data = [] } = useQuery({
    queryKey: ["relatedFields", ids],
    queryFn: () => Promise.all(ids.map((flowId) => api.get("/workflow/definition/{flowId}", { path: { flowId } }))),
  });
  const fields = form.flatMap((item) =>
    data
      .filter(({ flowCode }) => item.flowCodes?.includes(flowCode))
      .flatMap(({ formItems }) => readItems(formItems))
      .map((other) => ({
        ...other,
        field: `${item.field}.${other.field}`,
        label: `${labelOf(item)}: ${labelOf(other)}`,
      })),
  );
  return [...new Map(fields.map((item) => [item.field, item])).values()];
}
