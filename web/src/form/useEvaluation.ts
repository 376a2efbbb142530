import { useEffect, useEffectEvent, useRef, useState } from "react";
import { api } from "../api/client";
import type { Definition, FormValues, Loose, Schemas } from "../api/types";

export type Evaluation = Schemas["Evaluation"];

/** Whose rules a form follows: a version's, a request's, or with flowId 0 those of a designer's unsaved work. */
export type FormSource = {
  flowId: number;
  instanceId?: number;
  applyUserId?: number;
  definition?: Loose<Definition>;
  /** Changes when the same question may get another answer, as with a request's formRevision. */
  revision?: number;
};

/** An evaluation, with the values that were on the screen when it was asked for. */
export type Answer = { data: Pick<Evaluation, "formContent" | "hiddenFields" | "problems">; values: FormValues };

type Heard = { turn: number; question?: string; answer?: Answer & { data: Evaluation }; error?: Error };

const pauseMs = 250;

/**
 * Has the server work out a form whenever typing comes to rest. The last answer stays meanwhile, as "stale", and a
 * reply that a later one has overtaken is dropped. Without a source nothing is asked.
 */
export function useEvaluation(
  source: FormSource | undefined,
  formContent: FormValues,
  values = formContent,
  atOnce = false,
) {
  const question = source && JSON.stringify([source, formContent]);
  const [heard, setHeard] = useState<Heard>({ turn: 0 });
  const last = useRef<{ turn: number; question?: string; reply?: Promise<Answer | undefined> }>({ turn: 0 });

  /** Asks without the pause. It gives nothing if that fails. */
  async function ask(): Promise<Answer | undefined> {
    if (!source) return undefined;
    if (last.current.question === question) return last.current.reply;
    const turn = last.current.turn + 1;
    const hear = (news: Partial<Heard>) =>
      setHeard((old) => (old.turn > turn ? old : { answer: old.answer, turn, question, ...news }));
    const { flowId, revision: _, ...body } = source;
    const reply = api
      .post("/workflow/definition/evaluate/{flowId}", { path: { flowId }, body: { ...body, formContent } })
      .then((data) => {
        hear({ answer: { data, values } });
        return { data, values };
      })
      .catch((error: Error) => {
        if (last.current.turn === turn) last.current = { turn };
        hear({ error });
        return undefined;
      });
    last.current = { turn, question, reply };
    return reply;
  }

  const askLater = useEffectEvent(() => void ask());
  const pause = useEffectEvent(() => (atOnce || last.current.turn === 0 ? 0 : pauseMs));
  useEffect(() => {
    if (!question) return;
    const timer = setTimeout(askLater, pause());
    return () => clearTimeout(timer);
  }, [question]);

  const { answer, error } = heard;
  return { answer, data: answer?.data, error, stale: !!question && heard.question !== question, ask };
}
