import { Alert } from "antd";

/** Tells that a model made what follows, with what was wrong in its work. */
export function Remarks({ title, remarks }: { title: string; remarks: { message: string }[] }) {
  const lines = remarks.map(({ message }) => message).join("\n");
  return (
    <Alert
      type={lines ? "warning" : "info"}
      showIcon
      closable
      title={title}
      description={lines ? <p className="text">{lines}</p> : undefined}
    />
  );
}
