import { App } from "antd";
import { useState } from "react";
import { useNavigate } from "react-router";
import { ApiError } from "../api/client";
import { useAction } from "../api/hooks";
import type { Schemas } from "../api/types";
import { t } from "../i18n";
import { type Content, type Draft, isSame } from "./draft";

export type Send = (content: Content, key: string) => Promise<Schemas["Reply"]>;

/** The draft had arrived before its latest changes. If another tab sent it, its request is not known. */
export class Arrived extends Error {
  constructor(readonly instanceId?: number) {
    super(t("request.arrived"));
  }
}

const isKeyUsed = (error: unknown) => error instanceof ApiError && error.code === "idempotency_key_reused";

/** Finds which earlier attempt used the key. A used key starts nothing, so repeating them only asks. */
async function findArrived(attempts: Content[], key: string, send: Send) {
  for (const content of attempts) {
    try {
      return { content, instanceId: (await send(content, key)).instanceId };
    } catch (error) {
      if (!isKeyUsed(error)) throw error;
    }
  }
  return undefined;
}

type Options = {
  send: Send;
  change: (update: (draft: Draft) => Partial<Draft>) => void;
  forget: () => void;
  onError: (error: Error) => void;
};

type Attempt = { content: Content; key: string; earlier: Content[] };

/** Sends a draft so that it counts once, whatever became of earlier attempts. */
export function useSending({ send, change, forget, onError }: Options) {
  const { message } = App.useApp();
  const navigate = useNavigate();
  const [sent, setSent] = useState<Content>();

  async function deliver({ content, key, earlier }: Attempt) {
    const others = earlier.filter((other) => !isSame(other, content));
    change(() => ({ key, edited: false, unanswered: [...others, content] }));
    try {
      return (await send(content, key)).instanceId;
    } catch (error) {
      if (error instanceof ApiError && error.isRefusal) change(() => ({ edited: true, unanswered: earlier }));
      if (!isKeyUsed(error)) throw error;
    }
    const first = await findArrived(others, key, send);
    if (first && isSame({ ...first.content, flowId: content.flowId }, { ...content, flowId: content.flowId }))
      return first.instanceId;
    throw new Arrived(first?.instanceId);
  }

  const action = useAction(
    async (attempt: Attempt) => {
      const page = location.pathname;
      setSent(attempt.content);
      const instanceId = await deliver(attempt);
      forget();
      void message.success(t("request.submitted"));
      // A slow reply must not take over the page that the person has gone on to.
      if (location.pathname === page) await navigate(`/requests/${instanceId}`, { replace: true });
    },
    { onError },
  );
  return { ...action, sent, error: sent ? action.error : null, reset: () => setSent(undefined) };
}
