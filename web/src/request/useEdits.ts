import { useState } from "react";
import { textOf } from "../api/json";
import type { Detail, FormValues } from "../api/types";
import { useFilling } from "../form/useFilling";
import { valueIn } from "../form/values";

/** A value that an approver typed, with the round and the stored value that they typed it over. */
type Edit = { field: string; value: unknown; round: number; over: string };

const valuesOf = (edits: Edit[]): FormValues => Object.fromEntries(edits.map(({ field, value }) => [field, value]));

/**
 * An approver's unsent changes to the form. The page follows the request, so an edit stands only while what it was
 * typed over does. Otherwise it is set aside: shown, and not sent unless the person puts it back.
 */
export function useEdits({ round, formContent, myTasks }: Detail) {
  const [edits, setEdits] = useState<Edit[]>([]);
  const writable = myTasks.flatMap((task) => task.editableFields);
  const stored = (field: string) => textOf(valueIn(formContent, field));
  const stands = (edit: Edit) =>
    edit.round === round && edit.over === stored(edit.field) && writable.includes(edit.field);
  const aside = edits.filter((edit) => !stands(edit) && textOf(edit.value) !== stored(edit.field));
  const without = (all: Edit[], fields: string[]) => all.filter((edit) => !fields.includes(edit.field));
  const set = (field: string, value: unknown) =>
    setEdits((all) => [...without(all, [field]), { field, value, round, over: stored(field) }]);
  return {
    writable,
    standing: valuesOf(edits.filter(stands)),
    aside: valuesOf(aside),
    set,
    drop: (fields: string[]) => setEdits((all) => without(all, fields)),
  };
}

export type Edits = ReturnType<typeof useEdits>;

/** The fields that an approver may change, with those that are computed from them. */
export function useEditedForm(request: Detail, { writable, standing }: Edits) {
  const { flowId, instanceId, formRevision: revision, requiredFields, affectedFields } = request;
  const keys = writable.length > 0 ? [...writable, ...affectedFields] : [];
  const form = useFilling({
    source: { flowId, instanceId, revision },
    items: request.formItems
      .filter((item) => keys.includes(item.field))
      .map((item) => (requiredFields.includes(item.field) ? { ...item, required: true } : item)),
    values: { ...request.formContent, ...standing },
    edited: Object.keys(standing),
    stored: request,
  });
  /** The fields that the rest of the page leaves out. */
  const elsewhere = [...keys, ...((keys.length > 0 && form.hidden) || request.hiddenFields)];
  /** The request, knowing the names of what has been picked. */
  const named = {
    ...request,
    formItems: request.formItems.map(
      (item) => (form.items.find(({ field }) => field === item.field) ?? item) as typeof item,
    ),
    related: [...request.related, ...form.related],
  };
  return { ...form, elsewhere, named };
}
