import type { Locator, Page } from "@playwright/test";
import { button, choose, confirm, field } from "./app";

/** Puts a spreadsheet's block on the clipboard, and pastes it with the keyboard. */
export async function paste(into: Locator, lines: (string | number)[][]) {
  const page = into.page();
  await page.context().grantPermissions(["clipboard-write"]);
  await into.focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), lines.map((l) => `${l.join("\t")}\r\n`).join(""));
  await page.keyboard.press("ControlOrMeta+v");
}

/** Adds a table through its dialog, which leads to its rows. */
export async function addTable(page: Page, name: string, columns: Record<string, string>, editor?: string) {
  await page.goto("/admin/tables");
  await button(page, "New data table").click();
  await confirm(page, "Save", async (dialog) => {
    await field(dialog, "Name").fill(name);
    await field(dialog, "Code").fill(name.toLowerCase());
    for (const [at, [heading, type]] of Object.entries(columns).entries()) {
      if (at > 0) await button(dialog, "Add a column").click();
      const column = dialog.getByRole("group", { name: `Column ${at + 1}` });
      await field(column, "Heading").fill(heading);
      if (type !== "Text") await choose(field(column, "Type"), type);
    }
    if (editor) await choose(field(dialog, "People"), editor);
  });
}
