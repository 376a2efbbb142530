import { useIsMutating } from "@tanstack/react-query";
import { Form } from "antd";
import { FileInput, uploading } from "../form/Files";
import { t } from "../i18n";
import { Field } from "../ui/Field";

/** The files that go with the opinion of an action's dialog. */
export function Attachments() {
  const form = Form.useFormInstance();
  const ids: number[] = Form.useWatch("attachment") ?? [];
  const isUploading = useIsMutating(uploading) > 0;
  function update(next: (ids: number[]) => number[]) {
    form.setFields([
      { name: "attachment", value: next(form.getFieldValue("attachment") ?? []), touched: true, errors: [] },
    ]);
  }
  // An action counts once, so a file that is still on its way could not follow it.
  const whole = { validator: () => (isUploading ? Promise.reject(t("request.stillUploading")) : Promise.resolve()) };
  return (
    <Form.Item name="attachment" rules={[whole]}>
      <Files ids={ids} update={update} />
    </Form.Item>
  );
}

function Files(props: { ids: number[]; update: (next: (ids: number[]) => number[]) => void }) {
  return (
    <Field label={t("request.attachments")}>
      {(control) => <FileInput control={control} ids={props.ids} update={props.update} />}
    </Field>
  );
}
