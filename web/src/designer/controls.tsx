import { Checkbox, Select } from "antd";
import { choices, t } from "../i18n";
import type { Group, Texts } from "../i18n/catalogue";
import { Field } from "../ui/Field";
import { type Pickable, Picker } from "../ui/Picker";

type Setting = keyof Texts["setting"];

type ChoiceProps<Value> = {
  name: Setting & Group;
  /** The values to offer, if a table has them. */
  values?: Value[];
  /** The group that names them, if it is another. */
  words?: Group;
  value?: Value;
  onChange: (value: Value) => void;
};

/** A setting whose values are named in the catalogue's group of the same name. The first is its default. */
export function Choice<Value extends string | number>({
  name,
  values,
  words = name,
  value,
  onChange,
}: ChoiceProps<Value>) {
  const options = choices(words, values);
  return (
    <Field label={t(`setting.${name}`)}>
      {(control) => (
        <Select
          {...control}
          options={options}
          value={value || options[0]?.value}
          onChange={(picked) => onChange(picked as Value)}
        />
      )}
    </Field>
  );
}

type ToggleProps = { name: Setting; hint: string; value?: boolean; onChange: (value?: true) => void };

/** A setting that is on, or else left out. */
export function Toggle({ name, hint, value, onChange }: ToggleProps) {
  return (
    <div className="field">
      <Checkbox checked={value} onChange={(event) => onChange(event.target.checked || undefined)}>
        {t(`setting.${name}`)}
      </Checkbox>
      <p className="muted">{hint}</p>
    </div>
  );
}

type OptionalProps<Value> = {
  name: Setting;
  /** What choosing nothing means. */
  none?: string;
  options?: { value: Value; label: string }[];
  value?: Value;
  onChange: (value?: Value) => void;
};

export function OptionalChoice<Value extends string | number>({
  name,
  none = t("common.none"),
  options,
  value,
  onChange,
}: OptionalProps<Value>) {
  return (
    <Field label={t(`setting.${name}`)}>
      {(control) => (
        <Select<Value>
          {...control}
          allowClear
          placeholder={none}
          options={options}
          value={value || undefined}
          onChange={(picked) => onChange(picked)}
        />
      )}
    </Field>
  );
}

type PickedProps = Omit<OptionalProps<number>, "options">;

/** A setting that names an endpoint or a calendar. */
export function PickedChoice({
  kind,
  name,
  none = t("common.none"),
  value,
  onChange,
}: PickedProps & { kind: Pickable }) {
  return (
    <Field label={t(`setting.${name}`)}>
      {(control) => (
        <Picker
          {...control}
          kind={kind}
          placeholder={none}
          value={value}
          onChange={(id) => onChange(id ?? undefined)}
        />
      )}
    </Field>
  );
}

export const WebhookChoice = (props: PickedProps) => <PickedChoice {...props} kind="webhook" />;
