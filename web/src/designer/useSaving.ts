import { App } from "antd";
import { useRef, useState } from "react";
import { ApiError, api } from "../api/client";
import { useAction } from "../api/hooks";
import { randomKey } from "../api/json";
import type { Definition, Schemas } from "../api/types";
import { t } from "../i18n";
import { type Draft, definitionOf } from "./draft";
import { type Problem, problemsOf } from "./problems";

type Events = { onStored: (version?: Definition) => void; onRefused: (problems: Problem[]) => void };

/** The version that the server has, and the draft that says the same. */
type Kept = { stored?: Definition; saved?: Draft };

/** One call that changes the flow. Sent again, it counts once. */
type Write = () => Promise<Required<Kept>>;

/** These refusals come before the server looks for an earlier call with the same key. */
const saysNothing = [401, 403, 408, 429];

function saving(draft: Draft, stored?: Definition): Write {
  const [key, design] = [randomKey(), definitionOf(draft, stored)];
  const send = () =>
    stored
      ? api.post("/workflow/definition/saveDraft", {
          key,
          body: { ...design, flowId: stored.flowId, baseRevision: stored.revision },
        })
      : api.post("/workflow/definition", { key, body: { ...design, isDraft: 1, status: 0 } });
  return async () => ({ stored: await send(), saved: draft });
}

function publishing(saved: Draft, { flowId, revision }: Definition): Write {
  const input = { key: randomKey(), path: { flowId }, query: { baseRevision: revision } };
  return async () => ({ stored: await api.post("/workflow/definition/setCurrent/{flowId}", input), saved });
}

/** Saves and publishes. A published version is never written over: the first save starts the next one. */
export function useSaving(initial: Kept, draft: Draft, { onStored, onRefused }: Events) {
  const { message } = App.useApp();
  const [kept, setKept] = useState(initial);
  const [problems, setProblems] = useState<Problem[]>([]);
  const [stale, setStale] = useState<Schemas["StaleSave"]>();
  // The next save depends on whether this one counted, so it is sent again first, just as it was.
  const unanswered = useRef<Write>(undefined);

  function keep(now: Kept) {
    setKept(now);
    onStored(now.stored);
  }
  async function send(write: Write) {
    unanswered.current = write;
    try {
      const now = await write();
      unanswered.current = undefined;
      keep(now);
      return now;
    } catch (error) {
      if (error instanceof ApiError && error.isRefusal && !saysNothing.includes(error.status))
        unanswered.current = undefined;
      throw error;
    }
  }
  async function catchUp(): Promise<Kept> {
    try {
      return unanswered.current ? await send(unanswered.current) : kept;
    } catch (error) {
      if (unanswered.current) throw error;
      // It never counted, and what was wrong with it may have been mended since.
      return kept;
    }
  }
  async function store(publish: boolean) {
    const now = await catchUp();
    const stored = now.stored && now.saved === draft ? now.stored : (await send(saving(draft, now.stored))).stored;
    if (publish && !stored.isCurrent) await send(publishing(draft, stored));
    setProblems([]);
    void message.success(publish ? t("designer.published", { version: stored.version }) : t("common.saved"));
  }
  /** For what is no fault of the design, and so leaves the person where they are. */
  const tell = (text: string) => setProblems([{ path: "", message: text, tab: "settings" }]);
  function report(error: Error) {
    const refusal = error instanceof ApiError ? error : undefined;
    if (refusal?.stale) return setStale(refusal.stale);
    if (refusal?.code === "definition_not_found") {
      keep({});
      return tell(t("designer.flowGone"));
    }
    if (refusal?.isUnanswered) return tell(t("designer.unanswered"));
    if (refusal && saysNothing.includes(refusal.status)) return tell(refusal.message);
    const found = problemsOf(error, draft);
    setProblems(found);
    onRefused(found);
  }
  const action = useAction(
    (publish: boolean) =>
      store(publish).catch((error: Error) => {
        report(error);
        throw error;
      }),
    { onError: () => {}, repeatable: true },
  );
  return {
    ...kept,
    problems,
    stale,
    dirty: draft !== kept.saved,
    busy: action.busy,
    codeIsFixed: kept.stored !== undefined || action.busy || unanswered.current !== undefined,
    save: () => action.run(false),
    publish: () => action.run(true),
    /** Leaves a stale save behind. Given what the server has now, the next save is made from that. */
    settle(now?: Kept) {
      setStale(undefined);
      setProblems([]);
      if (now) keep(now);
    },
  };
}
