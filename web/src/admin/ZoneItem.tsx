import { Form, Select, type SelectProps } from "antd";
import { useState } from "react";
import { t } from "../i18n";
import { findZones, offsetOf, zoneName } from "../i18n/zones";
import { required } from "../ui/FormDialog";

export function ZonePicker({ value, ...props }: SelectProps<string>) {
  const [typed, setTyped] = useState("");
  return (
    <Select
      {...props}
      value={value && zoneName(value)}
      showSearch={{ filterOption: false, onSearch: setTyped }}
      onOpenChange={(open) => open || setTyped("")}
      options={findZones(typed).map((zone) => ({ value: zone }))}
      optionRender={({ data }) => (
        <>
          {data.value} <span className="muted">UTC{offsetOf(String(data.value), new Date())}</span>
        </>
      )}
      popupMatchSelectWidth={false}
      notFoundContent={t("common.noMatch")}
    />
  );
}

export function ZoneItem() {
  return (
    <Form.Item name="timezone" label={t("schedules.zone")} extra={t("picker.zoneHint")} rules={required}>
      <ZonePicker />
    </Form.Item>
  );
}
