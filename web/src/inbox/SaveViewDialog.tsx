import { Form, Input } from "antd";
import { api } from "../api/client";
import { t } from "../i18n";
import { FormDialog, required } from "../ui/FormDialog";
import type { ListName } from "./SavedViews";

type Props = { list: ListName; query: string; taken: string[]; onClose: () => void };

export default function SaveViewDialog({ list, query, taken, onClose }: Props) {
  const [form] = Form.useForm();
  const replaces = taken.includes(Form.useWatch<string | undefined>("name", form)?.trim() ?? "");
  return (
    <FormDialog
      form={form}
      title={t("inbox.saveView")}
      submit={({ name }: { name: string }) => api.post("/workflow/view", { body: { list, name, query } })}
      onClose={onClose}
    >
      <Form.Item
        name="name"
        label={t("common.name")}
        rules={required}
        extra={t(replaces ? "inbox.viewReplaced" : "inbox.viewHint")}
      >
        <Input maxLength={60} autoComplete="off" />
      </Form.Item>
    </FormDialog>
  );
}
