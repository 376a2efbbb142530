import { Modal } from "antd";
import { useBeforeUnload, useBlocker } from "react-router";
import { t } from "../i18n";

/** Asks before unsaved work is lost, to another page of the app or to the browser. */
export function LeaveGuard({ dirty, sitting }: { dirty: boolean; sitting: string }) {
  const blocker = useBlocker(({ nextLocation }) => dirty && nextLocation.state?.sitting !== sitting);
  useBeforeUnload((event) => dirty && event.preventDefault());
  return (
    <Modal
      open={blocker.state === "blocked"}
      title={t("designer.leaveTitle")}
      okText={t("designer.leave")}
      cancelText={t("designer.stay")}
      okButtonProps={{ danger: true }}
      onOk={() => blocker.proceed?.()}
      onCancel={() => blocker.reset?.()}
    >
      {t("designer.leaveHint")}
    </Modal>
  );
}
