import { Select } from "antd";
import { t } from "../i18n";
import { Field } from "../ui/Field";

const encodings = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1250", "windows-1251"];

export function EncodingField(props: { value: string; onChange: (encoding: string) => void }) {
  return (
    <Field label={t("importing.encoding")} hint={t("importing.encodingHint")}>
      {(control) => (
        <Select {...control} {...props} style={{ width: 180 }} options={encodings.map((value) => ({ value }))} />
      )}
    </Field>
  );
}
