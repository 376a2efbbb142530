import { Button } from "antd";
import { useState } from "react";
import { Review } from "../analysis/Review";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { t } from "../i18n";

type Props = { version: { flowId: number; version: number }; children: string };

export function MakeCurrent({ version: { flowId, version }, children }: Props) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const action = useAction(() => api.post("/workflow/definition/setCurrent/{flowId}", { path: { flowId } }), {
    onDone: close,
  });
  return (
    <>
      <Button type="link" size="small" onClick={() => setOpen(true)}>
        {children}
      </Button>
      {open && (
        <Review
          title={t("versions.confirmCurrent", { version })}
          okText={children}
          flowId={flowId}
          busy={action.busy}
          onConfirm={() => action.run()}
          onClose={close}
        />
      )}
    </>
  );
}
