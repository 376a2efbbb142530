import { useEffect, useState } from "react";
import { textOf } from "../api/json";
import type { Detail, FormItem, FormValues } from "../api/types";
import { formPath, toContent } from "./check";
import { applying, labelled, problemsOf, resultsOf } from "./shown";
import { type Answer, type FormSource, useEvaluation } from "./useEvaluation";
import { firstValues, isComputed } from "./values";

/** How long a form waits for the server, before it is shown or sent without its answer. */
const patienceMs = 3000;

const waitsForServer = (item: FormItem): boolean =>
  !!item.showWhen || item.default !== undefined || !!item.columns?.some(waitsForServer);

type Options = {
  source: FormSource | undefined;
  /** The fields to offer, and the computed ones to show among them. */
  items: FormItem[];
  values: FormValues;
  /** It is a new form, whose untouched fields hold their defaults. */
  isNew?: boolean;
  /** For an edit, the only fields that are sent. */
  edited?: string[];
  /** What holds until the first answer. */
  stored?: Pick<Detail, "formContent" | "hiddenFields" | "related">;
};

/** A form that is being filled in: which fields apply, their results and their problems, as the server says. */
export function useFilling({ source, items, values: typed, isNew, edited, stored }: Options) {
  const [defaults, setDefaults] = useState<FormValues>({});
  const values = isNew ? { ...firstValues(items, defaults), ...typed } : typed;
  const [opened, setOpened] = useState(!!stored || !items.some(waitsForServer));
  const contentOf = (items: FormItem[]) =>
    toContent(edited ? items.filter((item) => edited.includes(item.field)) : items, values);
  // A hidden field is asked about too: it keeps its value, for when it comes back.
  const evaluation = useEvaluation(items.length > 0 ? source : undefined, contentOf(items), values, !opened);
  const { stale, error } = evaluation;

  const [overdue, setOverdue] = useState<{ after?: Answer }>();
  const unknown = !!error || (!!overdue && overdue.after === evaluation.answer);
  const resolved = evaluation.data ? (evaluation.data.defaults ?? {}) : defaults;
  // Kept while they are equal, so that a table's default rows stay the same rows.
  if (textOf(resolved) !== textOf(defaults)) setDefaults(resolved);
  else if (!opened && (!stale || unknown)) setOpened(true);
  useEffect(() => {
    if (opened) return;
    const timer = setTimeout(() => setOverdue({ after: evaluation.answer }), patienceMs);
    return () => clearTimeout(timer);
  }, [opened, evaluation.answer]);

  const first = stored && { data: { ...stored, problems: [] }, values: stored.formContent };
  // The same content may be held by other rows than were asked about, as after "Start afresh".
  const latest = evaluation.answer && !stale ? { ...evaluation.answer, values } : evaluation.answer;
  const answer = unknown ? undefined : (latest ?? first);
  function formBy(answer?: Answer) {
    const shown = applying(labelled(items, evaluation.data?.labels), answer?.data.hiddenFields);
    return { items: shown, values, content: contentOf(shown) };
  }

  /** The form as it is to be sent. The last keystroke may have brought a field or taken one away. */
  async function settle() {
    if (!stale) return formBy(answer);
    const late = new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs));
    const fresh = await Promise.race([evaluation.ask(), late]);
    if (!fresh) setOverdue({ after: evaluation.answer });
    return formBy(fresh);
  }

  const follows = (item: FormItem): boolean => !!item.showWhen || isComputed(item) || !!item.columns?.some(follows);
  return {
    ...formBy(answer),
    source,
    defaults,
    related: evaluation.data?.related ?? stored?.related ?? [],
    /** False until it is known which fields apply, so that none comes or goes as the form opens. */
    opened,
    stale: stale && !unknown,
    hidden: answer?.data.hiddenFields,
    results: resultsOf(items, values, answer),
    problems: problemsOf(items, values, answer),
    /** What is wrong with the form as a whole. */
    problem: answer?.data.problems.find(({ path }) => path === formPath)?.message,
    /** Set while the form shows less than it should, for want of an answer. */
    failure: unknown && items.some(follows) ? { error, retry: () => void evaluation.ask() } : undefined,
    settle,
  };
}

export type Filling = ReturnType<typeof useFilling>;
