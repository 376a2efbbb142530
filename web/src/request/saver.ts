import { ApiError } from "../api/client";
import { randomKey } from "../api/json";
import type { Schemas } from "../api/types";

/** Where a draft's copy on the server stands. */
export type Saving = {
  /** The revisions that the server may hold without another tab having written: the last it confirmed, and any since. */
  replaces: string[];
  /** There are changes that it has not confirmed. */
  unsaved: boolean;
  error?: Error;
  /** The draft turned out to have been sent. */
  instanceId?: number;
};

export type Put<Body> = (body: Body, revision: string, replaces?: string[]) => Promise<Schemas["DraftSaved"]>;

const pauseMs = 800;
const retryMs = 5000;
const mostRevisions = 100;

export const isClash = (error: unknown) => error instanceof ApiError && error.code === "draft_changed";

/** Keeps the server's copy of one draft up to date. A later save never waits for an earlier one, and always wins. */
export function saverOf<Body>(put: Put<Body>, initial: Saving, tell: (state: Saving) => void) {
  let state = initial;
  let latest: { body: Body; revision: string } | undefined;
  let underWay: { revision: string; done: Promise<void> } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let retries = true;
  function set(change: Partial<Saving>) {
    state = { ...state, ...change };
    tell(state);
  }

  async function send(save: NonNullable<typeof latest>, overwrite: boolean) {
    const { body, revision } = save;
    const [confirmed = "", ...since] = state.replaces.filter((other) => other !== revision);
    const replaces = [confirmed, ...since.slice(2 - mostRevisions)];
    set({ replaces: [...replaces, revision] });
    try {
      const { instanceId } = await put(body, revision, overwrite ? undefined : replaces);
      const at = state.replaces.indexOf(revision);
      if (at < 0 || !latest) return;
      if (latest === save) latest = undefined;
      set({ replaces: state.replaces.slice(at), unsaved: !!latest, error: undefined, instanceId });
    } catch (error) {
      if (latest !== save || !(error instanceof ApiError)) return;
      set({ error });
      if (retries && (!error.isRefusal || error.status === 401)) timer = setTimeout(flush, retryMs);
    } finally {
      if (underWay?.revision === revision) underWay = undefined;
    }
  }

  /** Saves now whatever is unsaved. With overwrite, also over what another tab has written. */
  function flush(overwrite = false) {
    clearTimeout(timer);
    if (!latest || underWay?.revision === latest.revision || (isClash(state.error) && !overwrite)) return;
    underWay = { revision: latest.revision, done: send(latest, overwrite) };
  }

  return {
    flush,
    change(body: Body) {
      if (state.instanceId) return;
      latest = { body, revision: randomKey(8) };
      retries = true;
      clearTimeout(timer);
      timer = setTimeout(flush, pauseMs);
      set({ unsaved: true });
    },
    /** One last try, as the page is left. */
    async leave() {
      retries = false;
      flush();
      await underWay?.done;
    },
    /** Drops what is unsaved. It resolves once the last save has been answered. */
    async stop() {
      clearTimeout(timer);
      latest = undefined;
      await underWay?.done;
    },
  };
}
