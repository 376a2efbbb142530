import type { FormItem, Schemas } from "../api/types";
import { fieldName } from "../builder/fieldName";
import { t } from "../i18n";
import { useScopeText } from "../ui/Scope";

export type Control = Schemas["StoredControl"];

export const applicantBar = "$applicant";

/** The approvals that meet a control, as the object of "need". */
export function useApprovals({ needs, count }: Partial<Pick<Control, "needs" | "count">>) {
  const people = useScopeText(needs ?? {});
  if (!count || count === 1) return people ? t("controls.oneOf", { people }) : t("controls.one");
  return people ? t("controls.manyOf", { number: count, people }) : t("controls.many", { number: count });
}

/** Whom one entry of a control's bars stands for. */
export function describeBar(bar: string, items: FormItem[]) {
  if (bar === applicantBar) return t("controls.theApplicant");
  const isRequest = items.some(({ field, type }) => field === bar && type === "request");
  return t(isRequest ? "controls.partiesOf" : "controls.peopleIn", { field: fieldName(items, bar) });
}
