import { textOf } from "../api/json";

const places = 40;
const typed = /^([+-]?)(\d*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+))(?:\.(\d{0,40}))?$/;

/** Reads a number as the server does, exactly: as a count of the smallest unit that the server keeps. */
export function readDecimal(value: unknown): bigint | undefined {
  const text = textOf(value).normalize("NFKC").replace("\u2212", "-").trim();
  const [, sign, whole = "", fraction = ""] = typed.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  return BigInt(sign + whole.replace(/\D/g, "") + fraction.padEnd(places, "0"));
}

export function writeDecimal(units: bigint): string {
  const digits = String(units < 0 ? -units : units).padStart(places + 1, "0");
  const text = `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
  return units < 0 ? `-${text}` : text;
}

const placesIn = (value: unknown) => /\.(\d+)$/.exec(textOf(value))?.[1]?.length ?? 0;

/**
 * Pads a number to its field's scale, or else to the places of the longest among its peers. Fractions then get two at
 * least, as most are money.
 */
export function padDecimal(value: unknown, peers: unknown[], scale?: number): string {
  const [text, most] = [textOf(value), peers.reduce((most: number, peer) => Math.max(most, placesIn(peer)), 0)];
  const places = scale ?? (most && Math.max(most, 2));
  if (places === 0 || !/^-?\d+(\.\d+)?$/.test(text)) return text;
  const [whole, fraction = ""] = text.split(".");
  return `${whole}.${fraction.padEnd(places, "0")}`;
}
