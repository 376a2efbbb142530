import { useState } from "react";
import type { FormItem, FormValues, StoredFile } from "../api/types";
import { KnownFiles } from "./Files";
import { FilledForm } from "./FilledForm";
import { useFilling } from "./useFilling";

/** The source of a form that is not saved. It has no field permissions, so all of it can be tried. */
export const unsavedForm = (formItems: FormItem[], timezone?: string) => ({
  flowId: 0,
  definition: { formItems, timezone },
});

/** A form that is being designed, to try out. */
export function FormPreview({ items }: { items: FormItem[] }) {
  const [values, setValues] = useState<FormValues>({});
  const [files, setFiles] = useState<StoredFile[]>([]);
  const form = useFilling({ source: unsavedForm(items), items, values });
  return (
    <KnownFiles value={{ files, add: (added) => setFiles((known) => [...known, ...added]) }}>
      <FilledForm form={form} onChange={(field, value) => setValues((old) => ({ ...old, [field]: value }))} />
    </KnownFiles>
  );
}
