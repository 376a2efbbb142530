import type { FormItem } from "../api/types";
import { t } from "../i18n";

/** What a resubmit can change besides the form. */
export const outsideForm: FormItem[] = [
  { field: "$title", label: t("request.title"), type: "input" },
  { field: "$attachment", label: t("request.attachments"), type: "file" },
];
