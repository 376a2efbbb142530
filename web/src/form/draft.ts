import { useState } from "react";

const prefix = "countersign.draft.";

function clear(storage: Storage) {
  for (const key of Object.keys(storage)) if (key.startsWith(prefix)) storage.removeItem(key);
}

/** The browser's drafts are dropped on logging out, since the next person may use it. */
export function forgetDrafts() {
  clear(localStorage);
  clear(sessionStorage);
}

const keptIn = (storage: () => Storage) => ({
  read<T>(name: string): T | undefined {
    try {
      return JSON.parse(storage().getItem(prefix + name) ?? "");
    } catch {
      return undefined;
    }
  },
  write(name: string, value: object) {
    try {
      storage().setItem(prefix + name, JSON.stringify(value));
    } catch {
      // Full storage costs only the copy; the form still works.
    }
  },
  remove: (name: string) => storage().removeItem(prefix + name),
});

const device = keptIn(() => localStorage);

/** What one tab has typed and the server has not confirmed. It survives a reload. */
export const backups = keptIn(() => sessionStorage);

/** Drops this tab's backups, and lets no save that is still under way write another. */
export function closeBackups() {
  backups.write = () => {};
  clear(sessionStorage);
}

/** Takes a draft off this device. */
export function takeDraft<T>(name: string) {
  const draft = device.read<T>(name);
  device.remove(name);
  return draft;
}

/** State that stays on this device until it is forgotten. */
export function useDraft<T extends object>(name: string, initial: T) {
  const [stored, setStored] = useState(() => device.read<T>(name));
  const [draft, setDraft] = useState(stored ?? initial);
  function change(update: (draft: T) => T) {
    setDraft((current) => {
      const next = update(current);
      device.write(name, next);
      return next;
    });
  }
  const forget = () => device.remove(name);
  function discard() {
    forget();
    setStored(undefined);
    setDraft(initial);
  }
  return { draft, change, restored: stored !== undefined, forget, discard };
}
