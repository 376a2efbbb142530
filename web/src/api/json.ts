import { parse } from "lossless-json";

/** Parses JSON, keeping as text every number that a float would respell. The server reads such text as a number. */
export function parseExact(text: string): unknown {
  return parse(text, null, (digits) => (String(Number(digits)) === digits ? Number(digits) : digits));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Reads a list in any of the API's spellings: an array, one value, or text with commas. */
export function wordsOf(value: unknown): string[] {
  const words = Array.isArray(value) ? value : String(value ?? "").split(/[,，]/);
  return words.map((word) => String(word).trim()).filter(Boolean);
}

export const idsOf = (value: unknown) =>
  wordsOf(value)
    .map(Number)
    .filter((id) => id > 0);

export const textOf = (value: unknown) =>
  typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");

/** crypto.randomUUID is missing on plain HTTP, where a first installation often runs. */
export function randomKey(bytes = 16): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}
