import { App } from "antd";
import { useState } from "react";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { Definition } from "../api/types";
import { t } from "../i18n";
import { type Draft, definitionOf } from "./draft";
import { type Problem, problemsOf } from "./problems";

type Events = { onStored: (flowId: number) => void; onRefused: (problems: Problem[]) => void };

/** Saves and publishes. A published version is never written over: the first save starts the next one. */
export function useSaving(
  opened: Definition | undefined,
  unchanged: Draft | undefined,
  draft: Draft,
  { onStored, onRefused }: Events,
) {
  const { message } = App.useApp();
  const [stored, setStored] = useState(opened);
  const [saved, setSaved] = useState(unchanged);
  const [problems, setProblems] = useState<Problem[]>([]);

  function keep(version: Definition) {
    setStored(version);
    onStored(version.flowId);
    return version;
  }
  async function save() {
    if (!stored)
      return keep(await api.post("/workflow/definition", { body: { ...definitionOf(draft), isDraft: 1, status: 0 } }));
    const path = { flowId: stored.flowId };
    // Someone else may have published this draft since it was opened.
    const { isDraft } = await api.get("/workflow/definition/{flowId}", { path });
    const target = isDraft ? stored : keep(await api.post("/workflow/definition/saveAsNewVersion/{flowId}", { path }));
    return keep(
      await api.put("/workflow/definition", { body: { ...definitionOf(draft, target), flowId: target.flowId } }),
    );
  }
  const action = useAction(
    async (publish: boolean) => {
      try {
        const { flowId, version } = await save();
        setSaved(draft);
        if (publish) setStored(await api.post("/workflow/definition/setCurrent/{flowId}", { path: { flowId } }));
        setProblems([]);
        void message.success(publish ? t("designer.published", { version }) : t("common.saved"));
      } catch (error) {
        const found = problemsOf(error as Error, draft);
        setProblems(found);
        onRefused(found);
        throw error;
      }
    },
    { onError: () => {} },
  );
  return {
    stored,
    problems,
    dirty: draft !== saved,
    busy: action.busy,
    save: () => action.run(false),
    publish: () => action.run(true),
  };
}
