import { word } from "../i18n";
import { fold } from "../i18n/fold";
import type { Name } from "./formulaNames";
import { endsInQuotes, plain } from "./formulaText";

export const functions = ["sum", "round", "when", "min", "max", "count", "days", "workdays"] as const;

/** Something to put in place of the text from `from` to `to`. The caret then stands `back` characters before its end. */
export type Suggestion = { text: string; note: string; from: number; to: number; back: number };

const finds = (typed: string, ...texts: string[]) =>
  texts.some((text) => fold(plain(text)).includes(fold(typed.trimEnd())));

/** What could be meant at the caret: fields by label or key, functions, and the calendar of workdays. */
export function suggest(text: string, caret: number, fields: Name[], calendars: string[]): Suggestion[] {
  const [before, after] = [plain(text.slice(0, caret)), plain(text.slice(caret))];
  const place = (typed: string, remainder: RegExp) => ({
    from: caret - typed.length,
    to: caret + (remainder.exec(after)?.[0].length ?? 0),
    back: 0,
  });
  const calendar = /workdays\s*\((?:\[[^\]]*\]|[^()[,])*,\s*("?)([^")]*)$/.exec(before);
  if (calendar) {
    const [, quote = "", typed = ""] = calendar;
    const at = place(quote + typed, /^[^"()]*"/);
    return calendars
      .filter((name) => finds(typed, name))
      .map((name) => ({ ...at, text: JSON.stringify(name), note: "" }));
  }
  const fieldsFor = (typed: string, at: ReturnType<typeof place>) =>
    fields
      // A random key holds most letters, so only its beginning counts.
      .filter(({ key, label }) => finds(typed, label) || (key.startsWith(typed) && !"field_".startsWith(typed)))
      .map(({ label, item }) => ({ ...at, text: label, note: word("itemType", item?.type) }));
  const bracket = /\[([^[\]]*)$/.exec(before);
  if (bracket) {
    if (endsInQuotes(text.slice(0, bracket.index))) return [];
    return fieldsFor(bracket[1] ?? "", place(bracket[0], /^[^[\]]*\]/));
  }
  // Two words in a row can only be part of one label.
  const typed = /(?<![\p{L}\p{Nd}_.])[\p{L}_][\p{L}\p{Nd}_.: ]*$/u.exec(before)?.[0] ?? "";
  const isWhole = fields.some(({ key }) => key === typed.trimEnd());
  if ((!typed && text.trim()) || isWhole || endsInQuotes(before)) return [];
  const at = place(typed, /^[\p{L}\p{Nd}_]*/u);
  const hasBrackets = /^[\p{L}\p{Nd}_]*\s*\(/u.test(after);
  const calls = functions
    .filter((name) => name.startsWith(fold(typed)))
    .map((name) => ({
      ...at,
      ...(hasBrackets ? { text: name } : { text: `${name}()`, back: 1 }),
      note: word("formulaFunction", name),
    }));
  // Who has typed all of "sum" means the function, whatever labels hold that word.
  const isCall = functions.some((name) => name === typed);
  return isCall ? [...calls, ...fieldsFor(typed, at)] : [...fieldsFor(typed, at), ...calls];
}
