import { Field } from "../ui/Field";
import { BuiltIn, builtIns } from "./builtIns";
import { FieldSelect } from "./FieldSelect";
import type { Place } from "./place";
import { heeds } from "./typeSettings";

const mostFields = 10;

type Props = Place & { label: string; none: string; value?: string[] | null; onChange: (keys: string[]) => void };

/** The fields in which requests must be equal to be counted together, or to be duplicates. */
export function Grouping({ item, form, label, none, value, onChange }: Props) {
  const known = [...builtIns.filter(({ field }) => field !== BuiltIn.today), ...form];
  const groups = ({ type }: Place["item"]) => heeds(type, "default") || heeds(type, "uniqueBy");
  return (
    <Field label={label}>
      {(control) => (
        <FieldSelect<string[]>
          {...control}
          mode="multiple"
          maxCount={mostFields}
          placeholder={none}
          offered={known.filter((other) => other !== item && groups(other))}
          known={known}
          value={value ?? []}
          onChange={(keys) => onChange(keys)}
        />
      )}
    </Field>
  );
}
