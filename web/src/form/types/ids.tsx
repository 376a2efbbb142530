import { idsOf } from "../../api/json";
import { t } from "../../i18n";
import { Names, Picker, useNames } from "../../ui/Picker";
import { FileInput, FileList } from "../Files";
import { Offered } from "../Offered";
import { Operator } from "../operators";
import { isBlank } from "../values";
import { countOf, type FieldType, type InputProps, lookOf } from "./fieldType";

const { among, contains, empty } = Operator;

function InScope(props: InputProps) {
  const ids = idsOf(props.value);
  const nameOf = useNames("user", ids);
  return (
    <Offered
      field={props}
      multiple
      chosen={ids.map(String)}
      nameOf={(id) => nameOf(Number(id))}
      onChange={(chosen) => props.onChange(idsOf(chosen))}
    />
  );
}

function People(props: InputProps) {
  if (!isBlank(props.item.userScope)) return <InScope {...props} />;
  return (
    <Picker
      {...lookOf(props)}
      placeholder={props.item.placeholder || t("common.searchByName")}
      kind="user"
      multiple
      value={props.value}
      onChange={(ids) => props.onChange(ids)}
    />
  );
}

export const user: FieldType = {
  Input: People,
  hint: countOf,
  View: ({ value }) => <Names kind="user" ids={value} />,
  directory: "user",
  operators: [contains, among, empty],
};

const filePropsOf = ({ control, value, update }: InputProps) => ({
  control,
  ids: idsOf(value),
  update: (change: (ids: number[]) => number[]) => update((ids) => change(idsOf(ids))),
});

export const file: FieldType = {
  Input: (props) => <FileInput {...filePropsOf(props)} />,
  View: ({ value }) => <FileList ids={idsOf(value)} />,
  hint: countOf,
  operators: [empty],
};

export const image: FieldType = { ...file, Input: (props) => <FileInput {...filePropsOf(props)} images /> };
