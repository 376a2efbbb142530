import { useQuery } from "@tanstack/react-query";
import { Alert, App, Button, Modal, Radio } from "antd";
import { type ReactNode, useId, useRef, useState } from "react";
import { ApiError, faultsOf, isUnanswered } from "../api/client";
import { useAction } from "../api/hooks";
import type { Schemas } from "../api/types";
import { useSession } from "../app/session";
import { momentIn, moments } from "../form/typing/dates";
import { TypedInput } from "../form/typing/TypedInput";
import { t } from "../i18n";
import { formatTime } from "../i18n/format";
import { Field } from "../ui/Field";
import { useFocusReturn } from "../ui/focus";
import { Loading } from "../ui/Loaded";
import type { Table } from "./rows";
import { Trial } from "./Trial";

type Saved = Schemas["SavedRows"];

/** A save is based on the state of the table that was tried. */
export type Saving = { dryRun: boolean; effectiveTime?: string; baseRevision?: number };

type Props = {
  title: string;
  table: Table;
  /** The time of the upcoming revision that these rows were made from. */
  replacing?: string;
  send: (saving: Saving) => Promise<Saved>;
  /** Whatever else makes send give another result. */
  variant?: string;
  onRefused?: (error: Error) => unknown;
  /** Gets the new revision, if that takes effect later. */
  onSaved: (later?: number) => void;
  onClose: () => void;
  children?: ReactNode;
};

function Refusal({ error }: { error: Error }) {
  const faults = faultsOf(error);
  if (faults.length < 2) return <Alert type="error" showIcon title={error.message} />;
  const list = <p className="text limited">{faults.map(({ message }) => message).join("\n")}</p>;
  return <Alert type="error" showIcon title={t("tables.refused")} description={list} />;
}

/** Shows what new rows would do, asks when they take effect, and saves them. */
export function SaveDialog({ title, table, replacing, send, variant, onRefused, onSaved, onClose, children }: Props) {
  const { message } = App.useApp();
  const { user } = useSession();
  const [when, setWhen] = useState(replacing ?? "now");
  const [typed, setTyped] = useState("");
  const isTime = Boolean(momentIn(typed));
  const isPast = when === "later" && isTime && Date.parse(typed) <= Date.now();
  const isReady = when !== "later" || (isTime && !isPast);
  const effectiveTime = when === "now" || !isReady ? undefined : when === "later" ? typed : when;
  const unanswered = useRef(false);
  useFocusReturn();

  const trial = useQuery({
    queryKey: ["trial", useId(), effectiveTime, variant],
    queryFn: () =>
      send({ dryRun: true, effectiveTime }).catch((error: Error) => {
        onRefused?.(error);
        throw error;
      }),
    staleTime: "static",
    gcTime: 0,
    retry: false,
  });

  async function save(tried: Saved) {
    try {
      return await send({ dryRun: false, effectiveTime, baseRevision: tried.revision - 1 });
    } catch (error) {
      // After a lost reply, the one change that is in the way may be this very save.
      const stale = error instanceof ApiError ? error.stale : undefined;
      const isOwn = stale?.edits.every(({ field, actor }) => field === "rows" && actor?.userId === user.userId);
      if (unanswered.current && isOwn && stale?.revision === tried.revision) return tried;
      unanswered.current ||= isUnanswered(error);
      if (stale && !onRefused) void trial.refetch();
      throw error;
    }
  }
  const saving = useAction(save, {
    onDone(saved) {
      void message.success(t("common.saved"));
      onSaved(effectiveTime ? saved.revision : undefined);
      onClose();
    },
    onError: (error) => onRefused?.(error),
  });

  const unsure = isUnanswered(saving.error);
  const error = trial.error ?? saving.error;
  const overriding = table.upcoming.find((u) => Date.parse(u.effectiveTime) > Date.parse(effectiveTime ?? "1970"));
  const times = table.upcoming.map(({ revision, effectiveTime: value }) => ({
    value,
    label: t("tables.inPlaceOf", { revision, time: formatTime(value) }),
  }));
  return (
    <Modal
      open
      title={title}
      width={720}
      footer={null}
      onCancel={onClose}
      mask={{ closable: false }}
      style={{ top: "8vh" }}
    >
      <div className="stack">
        <div className="stack" inert={unsure}>
          {children}
          <Field label={t("tables.effective")}>
            {(control) => (
              <Radio.Group
                {...control}
                options={[
                  { value: "now", label: t("tables.atOnce") },
                  { value: "later", label: t("tables.later") },
                  ...times,
                ]}
                value={when}
                onChange={({ target }) => setWhen(target.value)}
              />
            )}
          </Field>
          {when === "later" && (
            <Field label={t("common.time")} error={isPast ? t("tables.timeHasPassed") : undefined}>
              {(control) => <TypedInput {...control} notation={moments} value={typed} onChange={setTyped} />}
            </Field>
          )}
        </div>
        {overriding && (
          <Alert
            type="warning"
            showIcon
            title={t("tables.willBeReplaced", {
              revision: overriding.revision,
              time: formatTime(overriding.effectiveTime),
            })}
          />
        )}
        {trial.isFetching ? <Loading /> : trial.isSuccess && <Trial tried={trial.data} />}
        {unsure ? <Alert type="warning" showIcon title={t("saving.unanswered")} /> : error && <Refusal error={error} />}
        <div className="row" style={{ justifyContent: "end" }}>
          <Button onClick={onClose}>{t("common.cancel")}</Button>
          {isUnanswered(trial.error) && <Button onClick={() => trial.refetch()}>{t("common.retry")}</Button>}
          <Button
            type="primary"
            disabled={!isReady || !trial.isSuccess || trial.isFetching}
            loading={saving.busy}
            onClick={() => trial.data && saving.run(trial.data)}
          >
            {t(unsure ? "common.retry" : "common.save")}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
