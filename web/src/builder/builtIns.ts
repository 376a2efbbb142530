import type { FormItem } from "../api/types";
import { t } from "../i18n";

export const BuiltIn = { user: "$applicant.userId", dept: "$applicant.deptId", today: "$today" } as const;

/** What lookups, totals and unique values can go by besides the form. */
export const builtIns: FormItem[] = [
  { field: BuiltIn.user, label: t("request.applicant"), type: "user" },
  { field: BuiltIn.dept, label: t("designer.applicantDept"), type: "select" },
  { field: BuiltIn.today, label: t("computing.today"), type: "date" },
];
