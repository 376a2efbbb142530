import { type Detail, RecordAction, type Task, TaskStatus } from "../api/types";
import { t, word } from "../i18n";
import { joinFacts } from "../i18n/format";
import { isAsked } from "./actions";

export const isHeldBy = (task: Task, userId: number) => task.assigneeId === userId || task.delegateId === userId;

/** Tells a task's holder why it closed without their decision. */
export function whyClosed({ closedBy, status, action, nodeName }: Task): string {
  if (!closedBy) return t("closing.needless");
  const { isTimeout, reason, operatorNickName } = closedBy;
  const name = operatorNickName || t("request.system");
  if (status === TaskStatus.done) {
    if (reason) return word("reason", reason);
    const decision = word("record", action ?? closedBy.action);
    return isTimeout ? t("closing.atDeadline", { decision }) : t("closing.byOther", { name, decision });
  }
  if (closedBy.action === RecordAction.approve && closedBy.nodeName === nodeName && operatorNickName)
    return t("closing.settled", { name });
  const cause = joinFacts(
    name,
    word("record", closedBy.action),
    closedBy.nodeName !== nodeName && closedBy.nodeName,
    isTimeout && t("request.byTimeout"),
  );
  return t("closing.needlessAfter", { cause });
}

/** The person's latest task of this round, if it closed without them and they have nothing left to decide. */
export function closedWithout({ tasks, round, allowedActions }: Detail, userId: number) {
  const latest = tasks.findLast((task) => isHeldBy(task, userId));
  const isNews = latest?.closedBy && latest.round === round && latest.handlerId !== userId;
  return isNews && !isAsked(allowedActions) ? latest : undefined;
}

/** The tasks that a record's action made needless. */
export const droppedBy = ({ tasks }: Detail, recordId: number) =>
  tasks.filter((task) => task.status === TaskStatus.skipped && task.closedBy?.recordId === recordId);
