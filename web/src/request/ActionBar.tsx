import { DownOutlined } from "@ant-design/icons";
import { Button, Dropdown } from "antd";
import { useNavigate } from "react-router";
import { useGet } from "../api/hooks";
import type { Detail } from "../api/types";
import { t, word } from "../i18n";
import { useKey } from "../ui/useKey";
import { usePhone } from "../ui/useMedia";
import { actions } from "./actions";

const shortcuts: Record<string, string> = { approve: "a", reject: "r" };

type Props = { request: Detail; decided: boolean; disabled: boolean; onPick: (action: string) => void };

export function ActionBar({ request, decided, disabled, onPick }: Props) {
  const navigate = useNavigate();
  const allowed = ["resubmit", ...Object.keys(actions)].filter((name) => request.allowedActions.includes(name));
  const pick = (name: string) =>
    name === "resubmit" ? navigate(`/requests/${request.instanceId}/resubmit`) : onPick(name);
  useKey("a", !disabled && allowed.includes("approve") && (() => pick("approve")));
  useKey("r", !disabled && allowed.includes("reject") && (() => pick("reject")));

  const todo = useGet("/workflow/task/todo", { query: { pageSize: 20 } }).data;
  const next = todo?.result?.find((task) => task.instanceId !== request.instanceId);
  const goOn = () => navigate(next ? `/requests/${next.instanceId}?task=${next.taskId}` : "/todo");
  useKey("n", (decided || next !== undefined) && goOn);
  const offersNext = decided && !allowed.includes("approve");

  const room = (usePhone() ? 2 : 6) - Number(offersNext);
  const shown = allowed.length > room + 1 ? allowed.slice(0, room) : allowed;
  const rest = allowed
    .slice(shown.length)
    .map((key) => ({ key, label: word("action", key), danger: actions[key]?.danger, onClick: () => pick(key) }));
  if (allowed.length === 0 && !offersNext) return null;
  return (
    <div className="bar row" role="toolbar" aria-label={t("common.actions")}>
      {offersNext && (
        <Button type="primary" aria-keyshortcuts="n" onClick={goOn}>
          {t(next ? "request.next" : "common.backToInbox")}
          <kbd aria-hidden>N</kbd>
        </Button>
      )}
      {shown.map((name) => (
        <Button
          key={name}
          type={name === "approve" || name === "resubmit" ? "primary" : "default"}
          danger={actions[name]?.danger}
          disabled={disabled}
          aria-keyshortcuts={shortcuts[name]}
          onClick={() => pick(name)}
        >
          {word("action", name)}
          {shortcuts[name] && <kbd aria-hidden>{shortcuts[name].toUpperCase()}</kbd>}
        </Button>
      ))}
      {rest.length > 0 && (
        <Dropdown menu={{ items: rest }} trigger={["click"]} placement="topRight" autoFocus>
          <Button aria-haspopup="menu">
            {t("common.more")}
            <DownOutlined aria-hidden />
          </Button>
        </Dropdown>
      )}
      {offersNext && <span className="muted clip grow wide-only">{next?.title ?? t("inbox.allDone")}</span>}
    </div>
  );
}
