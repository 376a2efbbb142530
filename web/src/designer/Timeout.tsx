import { InputNumber } from "antd";
import { NodeType, wordsFor } from "../graph/nodeKinds";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { Picker } from "../ui/Picker";
import { Choice, PickedChoice } from "./controls";
import type { SectionProps } from "./sections";

const transferOnTimeout = 3;

export function Timeout({ node, set }: SectionProps) {
  const isWork = node.nodeType === NodeType.work;
  const hours = (key: "timeoutHours" | "remindEveryHours") => (
    <Field label={t(`setting.${key}`)}>
      {(control) => (
        <InputNumber
          {...control}
          min={0}
          placeholder={t("common.none")}
          value={node[key] || null}
          onChange={(number) => set({ [key]: number ?? 0 })}
        />
      )}
    </Field>
  );
  return (
    <>
      {hours("timeoutHours")}
      {!!(node.timeoutHours || node.timeoutAction) && (
        <Choice
          name="timeoutAction"
          words={wordsFor(node, "timeoutAction")}
          value={node.timeoutAction}
          onChange={(timeoutAction) => set({ timeoutAction, timeoutTransferUserId: undefined })}
        />
      )}
      {!!node.timeoutHours && node.timeoutAction === transferOnTimeout && (
        <Field
          label={t("setting.timeoutTransferUserId")}
          error={
            node.timeoutTransferUserId ? undefined : t(isWork ? "designer.noWorkTarget" : "designer.noTransferTarget")
          }
        >
          {(control) => (
            <Picker
              {...control}
              kind="user"
              value={node.timeoutTransferUserId}
              onChange={(id) => set({ timeoutTransferUserId: id ?? undefined })}
            />
          )}
        </Field>
      )}
      {hours("remindEveryHours")}
      <PickedChoice
        kind="calendar"
        name="calendarId"
        none={t("designer.everyHour")}
        value={node.calendarId}
        onChange={(calendarId) => set({ calendarId })}
      />
    </>
  );
}
