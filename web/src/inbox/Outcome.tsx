import { Alert } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { numbered } from "./RowFacts";

type Named = { taskId: number; instanceId: number; number?: string; title: string };

/** What became of several tasks. They are kept as they were listed, since one that failed may have left its list. */
export type Results = { items: Schemas["BatchItem"][]; tasks: Named[] };

type Props = Results & {
  title: (counts: { succeeded: number; failed: number }) => string;
  /** Tasks that could not be tried. */
  untried?: number;
  onClose: () => void;
  children?: ReactNode;
};

/** Green only if every task went through. It names each that did not, with the reason. */
export function Outcome({ items, tasks, title, untried = 0, onClose, children }: Props) {
  const succeeded = items.filter((item) => item.ok).length;
  const failed = items.length - succeeded + untried;
  const remarks = items.flatMap(({ taskId, ok, msg, warning }) => {
    const remark = ok ? warning : msg;
    if (!remark) return [];
    const task = tasks.find((candidate) => candidate.taskId === taskId);
    return (
      <p key={taskId} className="text">
        {task ? <Link to={`/requests/${task.instanceId}`}>{numbered(task)}</Link> : `#${taskId}`}: {remark}
      </p>
    );
  });
  const isClean = failed === 0 && remarks.length === 0;
  return (
    <Alert
      showIcon
      type={isClean ? "success" : succeeded > 0 ? "warning" : "error"}
      title={title({ succeeded, failed })}
      description={
        (remarks.length > 0 || children) && (
          <>
            {remarks}
            {children}
          </>
        )
      }
      closable={{ onClose }}
    />
  );
}
