import { Form, Select } from "antd";
import type { ComponentType } from "react";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import { asksPeople, type Detail, type FormValues, isOpen, type Task, TaskStatus } from "../api/types";
import { t } from "../i18n";
import { required } from "../ui/FormDialog";
import { AddedUsers, TargetUser } from "./fields";
import { isDecidedBy } from "./useRequest";

/** What an action's dialog collects. Each has only the keys of its own fields. */
export type ActionValues = {
  taskId?: number;
  opinion?: string;
  targetUserId?: number;
  userIds?: number[];
  nodeId?: number;
  fromUserId?: number;
  targetNodeId?: number;
};

type FieldsProps = { request: Detail };

export type Action = {
  /** For an action on a task: which of the request's tasks the user may name. */
  onTask?: (task: Task, userId: number, request: Detail) => boolean;
  Fields?: ComponentType<FieldsProps>;
  danger?: boolean;
  /** The route takes no opinion. */
  silent?: boolean;
  send: (body: ActionValues, context: { id: number; key: string; edits?: FormValues }) => Promise<unknown>;
};

const holders = (tasks: Task[]) => tasks.map((task) => ({ value: task.assigneeId, label: task.assigneeNickName }));
const peersOf = (request: Detail, own?: Task) =>
  request.tasks.filter((task) => isOpen(task) && task.visitId === own?.visitId && task.taskId !== own.taskId);

function RemovedUser({ request }: FieldsProps) {
  const taskId = Form.useWatch("taskId");
  const own = request.tasks.find((task) => task.taskId === taskId);
  return (
    <Form.Item name="targetUserId" label={t("request.person")} rules={required}>
      <Select options={holders(peersOf(request, own))} />
    </Form.Item>
  );
}

function Reassignment({ request }: FieldsProps) {
  const nodeId = Form.useWatch("nodeId");
  const form = Form.useFormInstance();
  const nodes = request.currentNodeIds.map((value, index) => ({ value, label: request.currentNodeNames[index] }));
  return (
    <>
      <TargetUser />
      <Form.Item name="nodeId" label={t("request.step")} rules={required} initialValue={nodes[0]?.value}>
        <Select options={nodes} onChange={() => form.resetFields(["fromUserId"])} />
      </Form.Item>
      <Form.Item name="fromUserId" label={t("request.takeFrom")}>
        <Select
          allowClear
          placeholder={t("request.everyone")}
          options={holders(request.tasks.filter((task) => isOpen(task) && task.nodeId === nodeId))}
        />
      </Form.Item>
    </>
  );
}

function JumpTarget({ request }: FieldsProps) {
  const diagram = useGet("/workflow/instance/diagram/{id}", { path: { id: request.instanceId } });
  const options = diagram.data?.nodes.filter(asksPeople).map((node) => ({ value: node.nodeId, label: node.nodeName }));
  return (
    <Form.Item name="targetNodeId" label={t("request.step")} rules={required} extra={diagram.error?.message}>
      <Select showSearch={{ optionFilterProp: "label" }} loading={diagram.isPending} options={options} />
    </Form.Item>
  );
}

const isOwn = (task: Task, userId: number) => task.status === TaskStatus.pending && task.assigneeId === userId;

const task =
  (name: "reject" | "transfer" | "delegate" | "addsign" | "removesign"): Action["send"] =>
  (body, { key }) =>
    api.post(`/workflow/task/${name}`, { key, body });

const instance =
  (name: "withdraw" | "suspend" | "resume" | "terminate" | "reassign" | "jump"): Action["send"] =>
  (body, { id, key }) =>
    api.post(`/workflow/instance/${name}/{id}`, { key, path: { id }, body });

/** A dialog for each name that allowedActions may hold, in the order of their buttons. Resubmit has a page instead. */
export const actions: Record<string, Action> = {
  approve: {
    onTask: isDecidedBy,
    send: (body, { key, edits }) => api.post("/workflow/task/approve", { key, body: { ...body, formContent: edits } }),
  },
  reject: { onTask: isDecidedBy, danger: true, send: task("reject") },
  transfer: { onTask: isOwn, Fields: TargetUser, send: task("transfer") },
  delegate: { onTask: isOwn, Fields: TargetUser, send: task("delegate") },
  addsign: { onTask: isOwn, Fields: AddedUsers, send: task("addsign") },
  removesign: {
    onTask: (own, userId, request) =>
      own.assigneeId === userId && own.status !== TaskStatus.skipped && peersOf(request, own).length > 0,
    Fields: RemovedUser,
    send: task("removesign"),
  },
  urge: { silent: true, send: (_, { id, key }) => api.post("/workflow/task/urge", { key, body: { instanceId: id } }) },
  withdraw: { send: instance("withdraw") },
  suspend: { send: instance("suspend") },
  resume: { send: instance("resume") },
  reassign: { Fields: Reassignment, send: instance("reassign") },
  jump: { Fields: JumpTarget, send: instance("jump") },
  terminate: { danger: true, send: instance("terminate") },
};
