import { Checkbox } from "antd";
import { word } from "../i18n";

export type GrantsProps = { keys: string[]; value?: string[] | null; onChange?: (keys: string[]) => void };

const nounOf = (key: string) => key.split(":")[1];

/** Ticks permission keys, grouped by what they are about. */
export function Grants({ keys, value, onChange }: GrantsProps) {
  const held = value ?? [];
  return [...new Set(keys.map(nounOf))].map((noun) => (
    <fieldset key={noun} className="spaced">
      <legend style={{ margin: 0, border: 0, fontSize: 13 }}>{word("permissionNoun", noun)}</legend>
      {keys
        .filter((key) => nounOf(key) === noun)
        .map((key) => (
          <Checkbox
            key={key}
            style={{ marginRight: 12 }}
            checked={held.includes(key)}
            onChange={(event) =>
              onChange?.(event.target.checked ? [...held, key] : held.filter((other) => other !== key))
            }
          >
            {word("permissionVerb", key.split(":")[2])}
          </Checkbox>
        ))}
    </fieldset>
  ));
}
