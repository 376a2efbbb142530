import type { KeyboardEvent } from "react";
import type { Place } from "./rows";

export const pageSize = 100;

/** Where a key in a cell's control leads, if it is not the control's own. The place may lie outside the grid. */
export function placeAfter(event: KeyboardEvent, { row, column }: Place, last: Place): Place | undefined {
  const input = event.target as HTMLInputElement;
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const isList = input.role === "combobox";
  if (key === "Tab") {
    const [width, step] = [last.column + 1, shiftKey ? -1 : 1];
    const index = row * width + column + step;
    return { row: Math.floor(index / width), column: (index + width) % width };
  }
  if (ctrlKey || metaKey) return { Home: { row: 0, column: 0 }, End: last }[key];
  if (input.ariaExpanded === "true") return undefined;
  if (key === "Enter") return isList ? undefined : { row: row + (shiftKey ? -1 : 1), column };
  if (shiftKey) return undefined;
  // As in a spreadsheet, a cell that was just entered is selected whole, and the arrows leave it.
  const [atStart, atEnd] = [!input.selectionStart, (input.selectionEnd ?? 0) === input.value.length];
  return {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: atStart && (atEnd || !input.selectionEnd) ? { row, column: column - 1 } : undefined,
    ArrowRight:
      atEnd && (atStart || input.selectionStart === input.selectionEnd) ? { row, column: column + 1 } : undefined,
    PageUp: { row: Math.max(0, row - pageSize), column },
    PageDown: { row: Math.min(last.row, row + pageSize), column },
  }[key];
}
