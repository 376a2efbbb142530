import { expect, test } from "vitest";
import en from "./en.json";
import zh from "./zh.json";

const entries = (catalogue: Record<string, Record<string, string>>) =>
  Object.entries(catalogue).flatMap(([group, texts]) =>
    Object.entries(texts).map(([key, text]) => [`${group}.${key}`, text] as const),
  );

const placeholders = (catalogue: typeof en) =>
  Object.fromEntries(entries(catalogue).map(([key, text]) => [key, text.match(/\{\{\w+\}\}/g)?.sort()]));

test("the catalogues have the same keys and placeholders", () => {
  expect(placeholders(zh)).toStrictEqual(placeholders(en));
});

test("no text is empty or left in the other language", () => {
  const han = /\p{Script=Han}/u;
  expect(entries(en).filter(([, text]) => !text || han.test(text))).toEqual([]);
  expect(entries(zh).filter(([, text]) => !han.test(text) && !/^(Webhook|\W)$/.test(text))).toEqual([]);
});
