import { Button, Input } from "antd";
import { useTrial } from "../analysis/useTrial";
import { api } from "../api/client";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { Card } from "../ui/Page";
import type { Settings } from "./draft";

const example = "PO-{yyyy}-{00000}";

type Props = { settings: Settings; set: (change: Settings) => void };

/** The format of a flow's request numbers. The server checks it, and knows the number that comes next. */
export function Numbering({ settings: { numberFormat = "", timezone }, set }: Props) {
  const next = useTrial("number", { numberFormat, timezone }, async (query) =>
    query.numberFormat ? (await api.get("/workflow/definition/number", { query })).number : "",
  );
  return (
    <Card title={t("designer.numbering")}>
      <Field label={t("setting.numberFormat")} hint={t("designer.numberHint")} error={next.error?.message}>
        {(control) => (
          <Input
            {...control}
            maxLength={60}
            autoComplete="off"
            spellCheck={false}
            value={numberFormat}
            onChange={(event) => set({ numberFormat: event.target.value })}
          />
        )}
      </Field>
      <p role="status" className="text" aria-busy={next.stale}>
        {numberFormat ? next.data && t("designer.nextNumber", { number: next.data }) : t("designer.noNumber")}
      </p>
      {!numberFormat && (
        <p>
          <Button onClick={() => set({ numberFormat: example })}>{t("designer.useFormat", { example })}</Button>
        </p>
      )}
    </Card>
  );
}
