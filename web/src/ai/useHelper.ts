import { useMutation } from "@tanstack/react-query";
import type { Schemas } from "../api/types";
import { useSession } from "../app/session";

type Availability = { available: boolean; message?: string };

/** Whether a helper works and this person may use it. Its button shows only then. */
export const useOffered = (name: Schemas["LoginInfo"]["aiHelpers"][number]) => useSession().aiHelpers.includes(name);

/** A helper can be turned off after its button was drawn. Its reply then says why, which is shown as an error. */
export function answered<Reply extends Availability>(reply: Reply): Reply {
  if (!reply.available) throw new Error(reply.message);
  return reply;
}

/** Asks a question that changes nothing. Asking again passes over the kept answer. */
export function useQuestion<Reply extends Availability>(
  send: (regenerate: boolean) => Promise<Reply>,
  onAnswer?: (reply: Reply) => void,
) {
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: async (regenerate: boolean) => answered(await send(regenerate)),
    onSuccess: onAnswer,
  });
  return { ask: () => mutate(data !== undefined), answer: data, error, busy: isPending };
}

export type Question<Reply> = { ask: () => void; answer?: Reply; error: Error | null; busy: boolean };
