import type { ComponentType } from "react";
import { api } from "../api/client";
import type { Detail, FormValues, Schemas } from "../api/types";
import { AddedUsers, JumpTarget, Reassignment, RejectTarget, RemovedUser, TargetUser } from "./fields";

/** What an action's dialog collects. Each has only the keys of its own fields. */
export type ActionValues = {
  taskId?: number;
  opinion?: string;
  targetUserId?: number;
  userIds?: number[];
  nodeId?: number;
  fromUserId?: number;
  targetNodeId?: number;
  position?: Schemas["AddSignBody"]["position"];
};

/** formRevision is that of the form which the person had before them on opening the dialog. */
type Context = { id: number; key: string; formRevision: number; edits?: FormValues };

export type Action = {
  onTask?: boolean;
  Fields?: ComponentType<{ request: Detail }>;
  danger?: boolean;
  /** The route takes no opinion. */
  silent?: boolean;
  send: (body: ActionValues, context: Context) => Promise<unknown>;
};

const task =
  (name: "reject" | "transfer" | "delegate" | "removesign" | "takeback"): Action["send"] =>
  (body, { key }) =>
    api.post(`/workflow/task/${name}`, { key, body });

const instance =
  (name: "withdraw" | "suspend" | "resume" | "terminate" | "reassign" | "jump"): Action["send"] =>
  (body, { id, key }) =>
    api.post(`/workflow/instance/${name}/{id}`, { key, path: { id }, body });

/** A dialog for each name that allowedActions may hold, in the order of their buttons. Resubmit has a page instead. */
export const actions: Record<string, Action> = {
  approve: {
    onTask: true,
    send: (body, { key, formRevision, edits }) =>
      api.post("/workflow/task/approve", { key, body: { ...body, formRevision, formContent: edits } }),
  },
  reject: { onTask: true, Fields: RejectTarget, danger: true, send: task("reject") },
  transfer: { onTask: true, Fields: TargetUser, send: task("transfer") },
  delegate: { onTask: true, Fields: TargetUser, send: task("delegate") },
  addsign: {
    onTask: true,
    Fields: AddedUsers,
    send: (body, { key, formRevision }) => api.post("/workflow/task/addsign", { key, body: { ...body, formRevision } }),
  },
  removesign: { onTask: true, Fields: RemovedUser, send: task("removesign") },
  takeback: { onTask: true, send: task("takeback") },
  urge: { silent: true, send: (_, { id, key }) => api.post("/workflow/task/urge", { key, body: { instanceId: id } }) },
  withdraw: { send: instance("withdraw") },
  suspend: { send: instance("suspend") },
  resume: { send: instance("resume") },
  reassign: { Fields: Reassignment, send: instance("reassign") },
  jump: { Fields: JumpTarget, send: instance("jump") },
  terminate: { danger: true, send: instance("terminate") },
};
