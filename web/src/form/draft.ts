import { useState } from "react";

const prefix = "countersign.draft.";

/** Drafts are dropped on logging out, since the next person may use the same browser. */
export function forgetDrafts() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
}

function read<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** State that survives a reload until it is forgotten. */
export function useDraft<T extends object>(name: string, initial: T) {
  const key = prefix + name;
  const [stored, setStored] = useState(() => read<T>(key));
  const [draft, setDraft] = useState(stored ?? initial);
  function change(update: (draft: T) => T) {
    setDraft((current) => {
      const next = update(current);
      try {
        localStorage.setItem(key, JSON.stringify(next));
      } catch {
        // Full storage costs only the copy; the form still works.
      }
      return next;
    });
  }
  const forget = () => localStorage.removeItem(key);
  function discard() {
    forget();
    setStored(undefined);
    setDraft(initial);
  }
  return { draft, change, restored: stored !== undefined, forget, discard };
}
