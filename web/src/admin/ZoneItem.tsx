import { Form, Select } from "antd";
import { t } from "../i18n";
import { required } from "../ui/FormDialog";

const zones = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((value) => ({ value }));

export function ZoneItem() {
  return (
    <Form.Item name="timezone" label={t("schedules.zone")} rules={required}>
      <Select showSearch options={zones} />
    </Form.Item>
  );
}
