import { Checkbox, Input, Radio, Select, Switch } from "antd";
import { idsOf, listOf, textOf } from "../api/json";
import type { FormItem } from "../api/types";
import { t } from "../i18n";
import { formatDecimal, toLocalInput } from "../i18n/format";
import type { Control } from "../ui/Field";
import { Picker } from "../ui/Picker";
import { FileInput } from "./Files";
import { labelOf } from "./values";

type Props = { item: FormItem; control: Control; value: unknown; onChange: (value: unknown) => void };

const hasZone = (text: string) => /T.*(Z|[+-]\d\d:\d\d)$/.test(text);

/**
 * The control for one value of any type but a table. Dates use the browser's own picker, which is the
 * best one on a phone, and numbers stay text all the way to the server.
 */
export function ValueInput({ item, control, value, onChange }: Props) {
  const look = {
    ...control,
    status: control["aria-invalid"] && ("error" as const),
    placeholder: item.placeholder,
    "aria-required": item.required,
  };
  const text = {
    ...look,
    value: textOf(value),
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const options = (item.options ?? []).map((option) => ({ value: option, label: option }));
  if (item.sumOf) return <Input {...text} readOnly variant="filled" value={formatDecimal(text.value)} />;
  switch (item.type) {
    case "textarea":
      return <Input.TextArea {...text} rows={3} />;
    case "number":
      // A phone's decimal pad has no minus sign.
      return <Input {...text} inputMode={Number(item.min ?? -1) >= 0 ? "decimal" : "text"} autoComplete="off" />;
    case "date":
      return <Input {...text} type="date" max="9999-12-31" />;
    case "datetime":
      return (
        <Input
          {...text}
          type="datetime-local"
          max="9999-12-31T23:59"
          value={hasZone(text.value) ? toLocalInput(text.value) : text.value}
        />
      );
    case "daterange": {
      const [first = "", last = ""] = listOf(value).map(textOf);
      const end = (name: string) => ({
        type: "date",
        max: "9999-12-31",
        className: "grow",
        status: look.status,
        "aria-label": `${labelOf(item)}: ${name}`,
      });
      return (
        <div className="row tight">
          <Input
            {...end(t("inbox.from"))}
            id={control.id}
            value={first}
            onChange={(event) => onChange([event.target.value, last])}
          />
          –
          <Input
            {...end(t("inbox.to"))}
            min={first}
            value={last}
            onChange={(event) => onChange([first, event.target.value])}
          />
        </div>
      );
    }
    case "select":
      return options.length ? (
        <Select {...look} allowClear showSearch options={options} value={text.value || undefined} onChange={onChange} />
      ) : (
        <Input {...text} />
      );
    case "radio":
      return options.length ? (
        <Radio.Group {...control} options={options} value={value} onChange={(event) => onChange(event.target.value)} />
      ) : (
        <Input {...text} />
      );
    case "checkbox": {
      const chosen = listOf(value).map(textOf);
      return options.length ? (
        <Checkbox.Group {...control} options={options} value={chosen} onChange={onChange} />
      ) : (
        <Select {...look} mode="tags" value={chosen} onChange={onChange} />
      );
    }
    case "switch":
      return <Switch {...control} checked={value === true} onChange={(on) => onChange(on)} />;
    case "user":
      return (
        <Picker
          {...look}
          placeholder={item.placeholder || t("common.searchByName")}
          kind="user"
          multiple
          value={value}
          onChange={(ids) => onChange(ids)}
        />
      );
    case "file":
    case "image":
      return <FileInput control={control} ids={idsOf(value)} onChange={onChange} images={item.type === "image"} />;
    default:
      return <Input {...text} />;
  }
}
