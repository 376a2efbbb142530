import { Form, Radio } from "antd";
import { useState } from "react";
import type { Detail, FormValues } from "../api/types";
import { useSession } from "../app/session";
import { t, word } from "../i18n";
import { FormDialog } from "../ui/FormDialog";
import { useSearch } from "../ui/useSearch";
import type { Action, ActionValues } from "./actions";
import { Opinion } from "./fields";

type Props = {
  name: string;
  action: Action;
  request: Detail;
  edits?: FormValues;
  onSettled: (error?: unknown) => void;
  onClose: () => void;
};

export function ActionDialog({ name, action, request, edits, onSettled, onClose }: Props) {
  const { userId } = useSession().user;
  const [search] = useSearch();
  // Fixed on opening: if the request moves on meanwhile, the decision must not slide to a later task.
  const [tasks] = useState(() => request.tasks.filter((task) => action.onTask?.(task, userId, request)));
  const first = tasks.find((task) => String(task.taskId) === search.task) ?? tasks[0];
  async function submit(values: ActionValues, key: string) {
    try {
      await action.send(values, { id: request.instanceId, key, edits });
    } catch (error) {
      onSettled(error);
      throw error;
    }
    onSettled();
  }
  const label = word("action", name);
  return (
    <FormDialog<ActionValues>
      title={label}
      okText={label}
      done={t("common.done")}
      danger={action.danger}
      initial={{ taskId: first?.taskId }}
      submit={submit}
      onClose={onClose}
    >
      <p className="muted spaced">{word("actionHint", name)}</p>
      {action.Fields && <action.Fields request={request} />}
      {!action.silent && <Opinion />}
      {action.onTask && (
        <Form.Item name="taskId" label={t("request.step")} hidden={tasks.length < 2}>
          <Radio.Group options={tasks.map((task) => ({ value: task.taskId, label: task.nodeName }))} />
        </Form.Item>
      )}
    </FormDialog>
  );
}
