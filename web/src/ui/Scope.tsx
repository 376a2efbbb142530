import { idsOf } from "../api/json";
import type { Schemas } from "../api/types";
import { word } from "../i18n";
import { formatList } from "../i18n/format";
import { Field } from "./Field";
import { type Directory, Picker, useNames } from "./Picker";

type Scope = Partial<Schemas["Scope"]>;

const kinds = ["user", "dept", "role"] as const;

/** Picks a set of people, by name, department and role. */
export function ScopeInput({ value, onChange }: { value?: Scope; onChange: (scope: Scope) => void }) {
  return kinds.map((kind) => (
    <Field key={kind} label={word("directory", kind)}>
      {(control) => (
        <Picker
          {...control}
          kind={kind}
          multiple
          value={value?.[`${kind}Ids`]}
          onChange={(ids) => onChange({ ...value, [`${kind}Ids`]: ids })}
        />
      )}
    </Field>
  ));
}

function useListed(kind: Directory, scope: Scope) {
  const ids = idsOf(scope[`${kind}Ids`]);
  return ids.map(useNames(kind, ids));
}

export const ScopeText = ({ scope }: { scope: Scope }) => useScopeText(scope);

export function useScopeText(scope: Scope) {
  return formatList([...useListed("user", scope), ...useListed("dept", scope), ...useListed("role", scope)]);
}
