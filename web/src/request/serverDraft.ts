import { ApiError, api } from "../api/client";
import type { Schemas } from "../api/types";
import { backups } from "../form/draft";
import { valueIn } from "../form/values";
import type { Draft } from "./draft";
import type { Put } from "./saver";

/** A draft as a page finds it. */
export type Opened = { draft: Draft; replaces: string[]; unsaved: boolean; instanceId?: number };

/** The part of a draft that the server keeps. */
export const bodyOf = ({ version, title, values, attachment, applyUserId, leftovers }: Draft) => ({
  flowId: version?.flowId,
  title,
  formContent: values,
  attachment,
  applyUserId,
  leftovers: leftovers?.map(({ item, value }) => ({ item, values: { [item.field]: value } })),
});

export type Body = ReturnType<typeof bodyOf>;

export const putDraft =
  (key: string): Put<Body> =>
  (body, revision, replaces) =>
    api.put("/workflow/draft/{key}", { path: { key }, body: { ...body, revision, replaces }, outlivesPage: true });

export const deleteDraft = (key: string) => api.post("/workflow/draft/delete/{key}", { path: { key } });

function draftOf(stored: Schemas["Draft"]): Draft {
  const values = stored.formContent ?? {};
  // A version can be changed in place while its form is open. What was typed into a field that went must still show.
  const strays = Object.keys(values).filter((field) => !stored.formItems.some((item) => item.field === field));
  const items = [...stored.formItems, ...strays.map((field) => ({ field, label: field, type: "input" as const }))];
  return {
    key: stored.key,
    title: stored.title,
    values,
    attachment: stored.attachment ?? [],
    files: stored.files,
    applyUserId: stored.applyUserId,
    version: { flowId: stored.flowId, items },
    leftovers: stored.leftovers?.map(({ item, values }) => ({ item, value: valueIn(values, item.field) })),
  };
}

/** Reads a draft. What this tab has not been able to save comes before the server's copy. */
export async function openDraft(key: string): Promise<Partial<Opened>> {
  const backup = backups.read<Opened>(key);
  try {
    const { draft, instanceId } = await api.get("/workflow/draft/{key}", { path: { key } });
    if (instanceId && !backup?.draft.edited) backups.remove(key);
    if (instanceId) return backup?.draft.edited ? { ...backup, instanceId } : { instanceId };
    return backup ?? (draft ? { draft: draftOf(draft), replaces: [draft.revision], unsaved: false } : {});
  } catch (error) {
    if (backup) return backup;
    if (error instanceof ApiError && (error.status === 404 || error.status === 400)) return {};
    throw error;
  }
}

export const draftLink = (flowCode: string, key: string) => `/new/${encodeURIComponent(flowCode)}?draft=${key}`;
