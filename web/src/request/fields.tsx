import { Form, Input } from "antd";
import { t } from "../i18n";
import { required } from "../ui/FormDialog";
import { Picker } from "../ui/Picker";

export function Opinion() {
  return (
    <Form.Item name="opinion" label={t("request.opinion")}>
      <Input.TextArea rows={3} maxLength={500} />
    </Form.Item>
  );
}

export function TargetUser() {
  return (
    <Form.Item name="targetUserId" label={t("request.person")} rules={required}>
      <Picker kind="user" />
    </Form.Item>
  );
}

export function AddedUsers() {
  return (
    <Form.Item name="userIds" label={t("request.people")} rules={required}>
      <Picker kind="user" multiple />
    </Form.Item>
  );
}
