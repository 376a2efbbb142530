// Finds the names in a formula, to rename them and to show them as labels. Only the server says what a formula means.

const lookalikes: Record<string, string> = { "“": '"', "”": '"', "‘": "'", "’": "'", "【": "[", "】": "]" };

/** Undoes what input methods do to signs, one character for one, as the server does. */
export const plain = (text: string) =>
  text.replace(/[！-～“”‘’【】]/g, (sign) => lookalikes[sign] ?? String.fromCharCode(sign.charCodeAt(0) - 0xfee0));

const rest = String.raw`[\p{L}\p{Nd}_$]*`;
const word = String.raw`[\p{L}_$]${rest}`;
const parts = new RegExp(
  [
    String.raw`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?`,
    // A number, a function, and the member of something that is no word.
    String.raw`\p{Nd}${rest}|${word}\s*\(|\.\s*${word}`,
    String.raw`(?<name>\[[^\[\]]*\]|${word}(?:\s*\.\s*${word})?)`,
  ].join("|"),
  "gsu",
);

const literals = ["true", "false", "nil"];
const operators = "not in or and matches contains startsWith endsWith let if else".split(" ");

const isWord = (key: string) =>
  new RegExp(`^${word}$`, "u").test(key) && plain(key) === key && ![...literals, ...operators].includes(key);

/** Whether a formula can name a field or a column by this key. "a-b" would be a subtraction. */
export const isWritable = (key: string) => key.split(".").every(isWord);

export const isBracketed = (name: string) => name.startsWith("[");

/** Square brackets hold what a formula cannot name: a label, or the mark of a removed field. The server refuses them. */
export const bracketed = (text: string) => `[${text.replace(/[[［【]/g, "(").replace(/[\]］】]/g, ")")}]`;

/** Rewrites each name: a key, "table.column", or something in brackets. Quoted text and functions stay as they are. */
export function replaceNames(formula: string, replace: (name: string) => string): string {
  let [result, end] = ["", 0];
  for (const { index, groups } of plain(formula).matchAll(parts)) {
    const found = groups?.name;
    if (!found || literals.includes(found)) continue;
    const written = formula.slice(index, index + found.length);
    const name = isBracketed(found) ? `[${written.slice(1, -1)}]` : found.replace(/\s/g, "");
    const next = replace(name);
    result += formula.slice(end, index) + (next === name ? written : next);
    end = index + found.length;
  }
  return result + formula.slice(end);
}

export function namesIn(formula: string): string[] {
  const names: string[] = [];
  replaceNames(formula, (name) => {
    names.push(name);
    return name;
  });
  return names;
}

/** Whether the text ends within quotes. */
export function endsInQuotes(text: string): boolean {
  const last = [...plain(`${text} `).matchAll(parts)].at(-1);
  return !!last && /^["']/.test(last[0]) && last.index + last[0].length > text.length;
}
