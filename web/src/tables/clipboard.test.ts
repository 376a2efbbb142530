import { expect, test } from "vitest";
import { placeBlock, splitBlock } from "./clipboard";
import type { Column } from "./rows";

test.each([
  ["a\tb\r\nc\t\r\n", "a|b/c|"],
  ["\tb", "|b"],
  ['"two\nlines"\t"say ""hi"""', 'two\nlines|say "hi"'],
  ['27" screen\t"open\nb\tc', '27" screen|"open/b|c'],
  ["a\n\nb\n\n", "a//b"],
])("the clipboard's %j is split", (text, cells) => {
  expect(
    splitBlock(text)
      .map((line) => line.join("|"))
      .join("/"),
  ).toBe(cells);
});

const columns: Column[] = [
  { field: "centre", label: "Cost centre", type: "input", columnId: "centre", required: false },
  { field: "upTo", label: "Up to", type: "number", columnId: "upTo", required: false },
];

test("a header says where its columns go", () => {
  const { lines, targets, ignored } = placeBlock(splitBlock("up to\tRemark\tcentre\n5\tx\tLab"), columns, 1);
  expect([lines, targets, ignored]).toEqual([[["5", "x", "Lab"]], [columns[1], undefined, columns[0]], ["Remark"]]);
});

test("a block overflows only with text to the right of the table", () => {
  expect(["5\t", "5\tx"].map((text) => placeBlock(splitBlock(text), columns, 1).overflows)).toEqual([false, true]);
});
