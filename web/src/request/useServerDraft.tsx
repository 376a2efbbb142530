import { Alert, App, Button } from "antd";
import { useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { queries } from "../api/hooks";
import { backups } from "../form/draft";
import { t } from "../i18n";
import { type Draft, isSame, type Kept } from "./draft";
import { isClash, type Saving, saverOf } from "./saver";
import { bodyOf, deleteDraft, type Opened, putDraft } from "./serverDraft";

/** One draft under one key: the server's copy, and this tab's of whatever that lacks. */
function keeperOf({ draft, ...initial }: Opened, tell: (state: Saving) => void) {
  const key = draft.key ?? "";
  let saving: Saving = initial;
  let ended = false;
  function backUp() {
    const { replaces, unsaved, instanceId } = saving;
    if (!ended && (unsaved || instanceId || draft.unanswered?.length)) backups.write(key, { draft, replaces, unsaved });
    else backups.remove(key);
  }
  const saver = saverOf(putDraft(key), saving, (state) => {
    saving = state;
    backUp();
    if (!ended) tell(state);
  });
  return {
    key,
    flush: saver.flush,
    leave: saver.leave,
    resume: () => saving.unsaved && saver.change(bodyOf(draft)),
    change(next: Draft) {
      const differs = saving.replaces[0] === "" || !isSame(bodyOf(next), bodyOf(draft));
      draft = next;
      if (differs && !ended) saver.change(bodyOf(draft));
      backUp();
    },
    end() {
      ended = true;
      backUp();
      return saver.stop();
    },
  };
}

/** Puts a draft's key into the address, for a reload. The router is not told, or it would open the draft anew. */
const showInAddress = (key: string) => history.replaceState(history.state, "", `${location.pathname}?draft=${key}`);

/** Keeps a new request on the server as it is typed. */
export function useServerDraft(opened: Opened, restored: boolean): Kept {
  const { message } = App.useApp();
  const navigate = useNavigate();
  const [draft, setDraft] = useState(opened.draft);
  const [saving, setSaving] = useState<Saving>(opened);
  const [first] = useState(() => keeperOf(opened, setSaving));
  const now = useRef({ draft, keeper: first, open: false }).current;

  useEffect(() => {
    const flush = () => now.keeper.flush();
    now.open = true;
    now.keeper.resume();
    document.addEventListener("visibilitychange", flush);
    return () => {
      now.open = false;
      document.removeEventListener("visibilitychange", flush);
      // The next page may list the drafts before this one has arrived.
      void now.keeper.leave().then(() => queries.invalidateQueries({ queryKey: ["/workflow/draft/list"] }));
    };
  }, [now]);

  function change(update: (draft: Draft) => Draft) {
    now.draft = update(now.draft);
    // A new key makes a second request of a draft that has been sent.
    if (now.draft.key !== now.keeper.key) {
      void now.keeper.end();
      now.keeper = keeperOf({ draft: now.draft, replaces: [""], unsaved: false }, setSaving);
    }
    now.keeper.change(now.draft);
    setDraft(now.draft);
    // An upload can end after the page has been left.
    if (now.open && !location.search.includes(now.keeper.key)) showInAddress(now.keeper.key);
  }
  function forget() {
    void now.keeper.end();
    // The server hides a sent draft by itself, so nothing depends on this.
    deleteDraft(now.keeper.key).catch(() => {});
  }
  const reopen = (search = "") => navigate(location.pathname + search, { replace: true });
  async function discard() {
    await now.keeper.end();
    await deleteDraft(now.keeper.key).catch((error: Error) => void message.error(error.message));
    if (now.open) await reopen();
  }
  function takeTheirs() {
    void now.keeper.end();
    void reopen(`?draft=${now.keeper.key}`);
  }

  const { error, unsaved, replaces, instanceId } = saving;
  const settled = instanceId ? "" : t(replaces[0] ? "drafts.saved" : "drafts.kept");
  const choices = (
    <div className="row">
      <Button size="small" onClick={takeTheirs}>
        {t("drafts.takeTheirs")}
      </Button>
      <Button size="small" onClick={() => now.keeper.flush(true)}>
        {t("drafts.keepMine")}
      </Button>
    </div>
  );
  return {
    draft,
    change,
    restored,
    forget,
    discard: () => void discard(),
    instanceId,
    status: error ? "" : unsaved && !instanceId ? t("drafts.saving") : settled,
    trouble: error && (
      <Alert
        className="whole"
        type="warning"
        showIcon
        title={isClash(error) ? error.message : t("drafts.notSaved")}
        description={isClash(error) ? choices : error.message}
      />
    ),
  };
}
