import { Form, Input } from "antd";
import { api } from "../api/client";
import { t } from "../i18n";
import { FormDialog, required } from "../ui/FormDialog";

type Passwords = { oldPassword: string; newPassword: string; again: string };

export default function PasswordDialog({ onClose }: { onClose: () => void }) {
  return (
    <FormDialog<Passwords>
      title={t("login.changePassword")}
      done={t("login.passwordChanged")}
      onClose={onClose}
      submit={({ again: _, ...body }) => api.put("/system/user/password", { body })}
    >
      <Form.Item name="oldPassword" label={t("login.oldPassword")} rules={required}>
        <Input.Password autoComplete="current-password" />
      </Form.Item>
      <Form.Item name="newPassword" label={t("login.newPassword")} rules={required} extra={t("login.passwordHint")}>
        <Input.Password autoComplete="new-password" />
      </Form.Item>
      <Form.Item
        name="again"
        label={t("login.again")}
        dependencies={["newPassword"]}
        rules={[
          ...required,
          (form) => ({ type: "enum", enum: [form.getFieldValue("newPassword")], message: t("login.mismatch") }),
        ]}
      >
        <Input.Password autoComplete="new-password" />
      </Form.Item>
    </FormDialog>
  );
}
