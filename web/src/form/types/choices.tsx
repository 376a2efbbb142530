import { Checkbox, Radio, Select, Switch } from "antd";
import { listOf, textOf } from "../../api/json";
import { t } from "../../i18n";
import { formatList } from "../../i18n/format";
import { byLabel } from "../../ui/options";
import { Offered } from "../Offered";
import { Operator } from "../operators";
import { optionLabel } from "../values";
import { countOf, type FieldType, type InputProps, lookOf } from "./fieldType";
import { input } from "./text";

const { equal, notEqual, among, contains, empty } = Operator;

const settings = { options: [1, 2].map((number) => t("builder.option", { number })) };
const optionsOf = ({ item }: InputProps) =>
  (item.options ?? []).map((value) => ({ value, label: optionLabel(item, value) }));

function FromTable({ multiple, ...props }: InputProps & { multiple?: boolean }) {
  const { item, value, onChange } = props;
  return (
    <Offered
      field={props}
      multiple={multiple}
      chosen={(multiple ? listOf(value) : [value]).map(textOf).filter(Boolean)}
      nameOf={(option) => optionLabel(item, option)}
      onChange={(chosen) => onChange(multiple ? chosen : chosen[0])}
    />
  );
}

function Dropdown(props: InputProps) {
  if (props.item.optionsFrom) return <FromTable {...props} />;
  const options = optionsOf(props);
  if (options.length === 0) return <input.Input {...props} />;
  const chosen = textOf(props.value) || undefined;
  return (
    <Select
      {...lookOf(props)}
      allowClear
      showSearch={byLabel}
      options={options}
      value={chosen}
      onChange={props.onChange}
    />
  );
}

export const select: FieldType = {
  Input: Dropdown,
  View: ({ item, value }) => optionLabel(item, textOf(value)),
  settings,
  operators: [equal, notEqual, among, empty],
};

function Radios(props: InputProps) {
  const { control, value, onChange } = props;
  const options = optionsOf(props);
  if (options.length === 0) return <input.Input {...props} />;
  return (
    <Radio.Group {...control} options={options} value={value} onChange={(event) => onChange(event.target.value)} />
  );
}

export const radio: FieldType = { ...select, Input: Radios };

function Checkboxes(props: InputProps) {
  if (props.item.optionsFrom) return <FromTable {...props} multiple />;
  const { control, value, onChange } = props;
  const options = optionsOf(props);
  const chosen = listOf(value).map(textOf);
  if (options.length === 0) return <Select {...lookOf(props)} mode="tags" value={chosen} onChange={onChange} />;
  return <Checkbox.Group {...control} options={options} value={chosen} onChange={onChange} />;
}

export const checkbox: FieldType = {
  Input: Checkboxes,
  hint: countOf,
  View: ({ item, value }) => formatList(listOf(value).map((option) => optionLabel(item, textOf(option)))),
  settings,
  operators: [contains, among, empty],
};

/** The spellings that the server reads as true, whatever the reader's language. */
const isYes = (text: string) => /^(true|1|yes|on|是)$/i.test(text);
const yesOrNo = (yes: unknown) => t(yes ? "common.yes" : "common.no");

export const yesNo: FieldType = {
  Input: ({ control, value, onChange }) => (
    <Switch {...control} checked={value === true} onChange={(on) => onChange(on)} />
  ),
  View: ({ value }) => yesOrNo(value),
  untouched: false,
  operators: [equal, notEqual],
  constant: {
    options: [true, false].map((yes) => ({ value: String(yes), label: yesOrNo(yes) })),
    initial: "true",
    inWords: (constant) => yesOrNo(isYes(constant)),
  },
};
