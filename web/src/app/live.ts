import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api } from "../api/client";
import { queries, refresh } from "../api/hooks";

export type Unread = { tasks: number; cc: number; messages: number };

const unreadKey = ["unread"];
const reconnectMs = 10_000;

async function countUnread(): Promise<Unread> {
  const [tasks, cc, messages] = await Promise.all([
    api.get("/workflow/task/unread"),
    api.get("/workflow/record/unread"),
    api.get("/workflow/message/unread"),
  ]);
  return { tasks, cc, messages };
}

/** Listens to the server while the tab is in view: a browser allows a site only six connections. */
function listen() {
  let stream: EventSource | undefined;
  let timer: number | undefined;
  function connect() {
    stream?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    let first = true;
    stream = new EventSource("/workflow/message/stream");
    stream.addEventListener("unread", (event) => {
      queries.setQueryData(unreadKey, JSON.parse(event.data));
      // Every piece of news ends with the counts; the first counts are only a greeting.
      if (!first)
        void queries.invalidateQueries(
          { predicate: (query) => query.queryKey[0] !== unreadKey[0] },
          { cancelRefetch: false },
        );
      first = false;
    });
    // EventSource gives up for good on an error status, such as a proxy's during a restart.
    stream.addEventListener("error", () => {
      if (stream?.readyState === EventSource.CLOSED)
        timer = window.setTimeout(() => {
          connect();
          void refresh();
        }, reconnectMs);
    });
  }
  connect();
  document.addEventListener("visibilitychange", connect);
  return () => {
    document.removeEventListener("visibilitychange", connect);
    clearTimeout(timer);
    stream?.close();
  };
}

/** Keeps the unread counts, and whatever is on the screen, up to date. Use it once. */
export function useLiveUnread(): Unread | undefined {
  useEffect(listen, []);
  return useQuery({ queryKey: unreadKey, queryFn: countUnread }).data;
}
