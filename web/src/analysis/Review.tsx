import { useQuery } from "@tanstack/react-query";
import { Modal } from "antd";
import type { ReactNode } from "react";
import { api } from "../api/client";
import type { Definition, Loose } from "../api/types";
import { t } from "../i18n";
import { Loaded } from "../ui/Loaded";
import { Backtest, useBacktest } from "./Backtest";
import { type Checked, Findings } from "./Findings";

type Props = {
  title: string;
  okText: string;
  /** Absent for a flow that was never saved, which has no past. */
  flowId?: number;
  /** What is to become current, if it is not the stored version. */
  unsaved?: Loose<Definition>;
  busy?: boolean;
  onConfirm: () => void;
  onClose: () => void;
  children?: ReactNode;
};

/** The last look before a version becomes current. It informs: only the server can stop the publishing. */
export function Review({ title, okText, flowId = 0, unsaved, busy, onConfirm, onClose, children }: Props) {
  const check = useQuery({
    queryKey: ["review", flowId, unsaved],
    queryFn: async () => {
      const flow = unsaved ?? (await api.get("/workflow/definition/{flowId}", { path: { flowId } }));
      return { ...(await api.post("/workflow/definition/check", { body: flow })), flow: flow as Checked };
    },
    staleTime: "static",
    gcTime: 0,
  });
  const replays = flowId > 0 && check.data?.findings.every((finding) => finding.severity !== "error") === true;
  const backtest = useBacktest(flowId, unsaved, replays);
  return (
    <Modal
      open
      title={title}
      width={760}
      style={{ top: "8vh" }}
      okText={okText}
      cancelText={t("common.cancel")}
      okButtonProps={{ loading: busy, disabled: check.isPending || (replays && backtest.isPending) }}
      onOk={onConfirm}
      onCancel={onClose}
    >
      <div className="stack">
        {children}
        <h2>{t("analysis.findings")}</h2>
        <Loaded query={check}>{(report) => <Findings {...report} />}</Loaded>
        {replays && (
          <>
            <h2>{t("analysis.backtest")}</h2>
            <Loaded query={backtest}>{(result) => <Backtest result={result} />}</Loaded>
          </>
        )}
      </div>
    </Modal>
  );
}
