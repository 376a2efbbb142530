import { useState } from "react";
import { useGet } from "../api/hooks";
import { t } from "../i18n";
import { Field } from "../ui/Field";
import { CompletingInput } from "./CompletingInput";
import { suggest } from "./completion";
import { isRemoved } from "./fieldName";
import { type Name, namesFor, withKeys, withLabels } from "./formulaNames";
import { isBracketed, isWritable, namesIn } from "./formulaText";
import { keyOf, type SettingProps } from "./place";
import { settingsOf } from "./typeSettings";
import { useRelatedFields } from "./useRelatedFields";

/** Without any text the field would be published as one that people type. */
export const emptyFormula = " ";

export function FormulaBox({ item, form, table, set, fault }: SettingProps & { fault?: string }) {
  const { formula = emptyFormula } = item;
  const related = useRelatedFields(form);
  const calendars = useGet("/workflow/calendar/options").data ?? [];
  const names = namesFor(formula, form, table, related);
  const [typed, setTyped] = useState<{ text: string; formula: string }>();
  const text = typed?.formula === formula ? typed.text : withLabels(formula.trim(), names);
  function change(text: string) {
    const formula = withKeys(text, names).trim() || emptyFormula;
    setTyped({ text, formula });
    set({ formula });
  }
  function isOffered({ key, item: named }: Name) {
    if (!named || named === item || key === keyOf({ item, table }) || !isWritable(key)) return false;
    const { kind } = settingsOf(named.type);
    if (related.includes(named)) return !!kind && kind !== "list";
    return key.includes(".") ? kind === "number" : !!kind;
  }
  const unknown = namesIn(formula).find((name) => isBracketed(name) && !isRemoved(name.slice(1)));
  const error = unknown ? t("computing.unknownName", { name: unknown }) : fault;
  const calendarNames = calendars.map(({ name }) => name);
  return (
    <div className="stack tight">
      <Field label={t("setting.formula")} hint={t("computing.formulaHint")} error={error}>
        {(control) => (
          <CompletingInput
            control={control}
            value={text}
            suggest={(caret) => suggest(text, caret, names.filter(isOffered), calendarNames)}
            onChange={change}
            onBlur={() => setTyped(undefined)}
          />
        )}
      </Field>
      {/* The server's message counts characters, and quotes keys. */}
      {fault && !namesIn(formula).some(isBracketed) && formula !== text.trim() && (
        <p className="muted">
          {t("computing.withKeys")} <code>{formula}</code>
        </p>
      )}
    </div>
  );
}
