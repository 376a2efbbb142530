// A page belongs to the first person whom it finds logged in. It outlasts a gap in their login, and closes for
// anyone else: only a new document is sure to hold none of their text, caches or calls under way.

import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useSyncExternalStore } from "react";
import { useLocation } from "react-router";
import { ApiError, api, callFor } from "../api/client";
import { queries } from "../api/hooks";
import type { Schemas } from "../api/types";
import { closeBackups, forgetDrafts } from "../form/draft";

type Info = Schemas["LoginInfo"];
type News = { loggedOut?: string };

const loginKey = ["login"];
const lastPersonKey = "countersign.person";
const otherTabs = new BroadcastChannel("countersign.login");

let owner: Info | undefined;
let closed = false;
let onClose = () => {};

const nameOf = ({ tenant, user }: Info) => `${tenant}/${user.userId}`;
const tellOtherTabs = (news: News) => otherTabs.postMessage(news);
const checkLogin = () => void queries.invalidateQueries({ queryKey: loginKey });

function close() {
  closed = true;
  // Each tab has backups of its own.
  closeBackups();
  onClose();
}

otherTabs.onmessage = ({ data }: MessageEvent<News>) =>
  owner && data.loggedOut === nameOf(owner) ? close() : void queries.invalidateQueries();

function watchClosing(listener: () => void) {
  onClose = listener;
  return () => {
    onClose = () => {};
  };
}

/** Whether the owner has logged out, or someone else has logged in. */
export const useClosed = () => useSyncExternalStore(watchClosing, () => closed);

function unlessLoggedOut(error: unknown): undefined {
  if (!(error instanceof ApiError && error.status === 401)) throw error;
}

function takePage(person: string) {
  if ((localStorage.getItem(lastPersonKey) ?? person) !== person) forgetDrafts();
  localStorage.setItem(lastPersonKey, person);
  callFor(person, checkLogin);
  // A sign-on through the provider is first heard of here.
  tellOtherTabs({});
}

async function readLogin() {
  const info = await api.get("/getInfo").catch(unlessLoggedOut);
  if (info && !owner) takePage(nameOf(info));
  if (info && owner && nameOf(info) !== nameOf(owner)) close();
  else owner = info ?? owner;
  return owner ? { info: owner, ended: !info } : null;
}

/** The page's owner, and whether their login has ended; null until somebody logs in. */
export const useLogin = () => useQuery({ queryKey: loginKey, queryFn: readLogin });

export async function logIn(body: Schemas["Credentials"]) {
  // The reply's token is dropped: the browser holds it in a cookie that no script can read.
  await api.post("/login", { body });
  tellOtherTabs({});
}

export async function logOut() {
  await api.post("/logout").catch(unlessLoggedOut);
  forgetDrafts();
  tellOtherTabs({ loggedOut: owner && nameOf(owner) });
  close();
}

/** Whether this entry of the browser's history is the owner's. Entries hold searches and forms that AI filled in. */
export function useOwnHistory() {
  const { key } = useLocation();
  const person = owner && nameOf(owner);
  // After a reload the entry is marked before the owner is known.
  const isOwn = !person || (history.state?.person ?? person) === person;
  useLayoutEffect(() => {
    if (key && !history.state?.person) history.replaceState({ ...history.state, person }, "");
  }, [key, person]);
  return isOwn;
}
