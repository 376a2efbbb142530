import { fold } from "../i18n/fold";
import type { Column } from "./rows";

/** A spreadsheet quotes a cell that holds a tab or a line break. Any other quote is part of the text. */
const cellAndEnd = /(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy;

/** Splits what a spreadsheet puts on the clipboard into rows of cells. */
export function splitBlock(text: string): string[][] {
  const lines: string[][] = [];
  let line: string[] = [];
  for (const [, quoted, bare = "", end] of text.replace(/\r\n?/g, "\n").replace(/\n*$/, "\n").matchAll(cellAndEnd)) {
    line.push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end === "\t") continue;
    lines.push(line);
    line = [];
  }
  return lines;
}

/** Says which column each of a block's goes to: the one that its header names, or else one by one from the first. */
export function placeBlock(block: string[][], columns: Column[], first: number) {
  const [top = [], ...below] = block;
  const named = top.map((text) => columns.find(({ field, label }) => [fold(field), fold(label)].includes(fold(text))));
  const found = named.filter(Boolean);
  if (below.length > 0 && found.length >= Math.min(2, top.length) && new Set(found).size === found.length)
    return { lines: below, targets: named, ignored: top.filter((text, at) => text && !named[at]), overflows: false };
  const targets: (Column | undefined)[] = columns.slice(first);
  return {
    lines: block,
    targets,
    ignored: [],
    overflows: block.some((line) => line.slice(targets.length).some(Boolean)),
  };
}
