import i18next, { type ParseKeys } from "i18next";
import en from "./en.json";
import zh from "./zh.json";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export type Language = "en" | "zh";

const storageKey = "countersign.language";
const preferred = typeof window === "undefined" ? "en" : (localStorage.getItem(storageKey) ?? navigator.language);

export const language: Language = preferred.startsWith("zh") ? "zh" : "en";
export const locale = language === "zh" ? "zh-CN" : "en";

void i18next.init({
  lng: language,
  resources: { en: { translation: en }, zh: { translation: zh } },
  initAsync: false,
  // Permission keys hold colons. React does the escaping.
  nsSeparator: false,
  interpolation: { escapeValue: false },
});

/** The language is fixed while a page lives, because the server's texts in it are translated too. */
export function switchLanguage() {
  localStorage.setItem(storageKey, otherLanguage.code);
  location.reload();
}

export const otherLanguage =
  language === "zh" ? ({ code: "en", name: "English" } as const) : ({ code: "zh", name: "中文" } as const);

export const t = (key: ParseKeys, values?: Record<string, string | number>): string =>
  i18next.t(key, { replace: values });

type Group = keyof typeof en;

/** Names a value of one of the API's enums. One that the catalogue does not know shows as it is. */
export function word(group: Group, value: string | number | undefined): string {
  return i18next.t(`${group}.${value ?? 0}`, { defaultValue: String(value) });
}

/** Lists an enum for a select: all of its values, or the given ones. */
export function choices(group: Group, values?: readonly (string | number)[]) {
  const all = values ?? Object.keys(en[group]).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  return all.map((value) => ({ value, label: word(group, value) }));
}
