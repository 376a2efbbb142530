import type { Page } from "@playwright/test";
import { button, confirm, expect, expectUsable, field, link, open, pickFile, saved, test } from "./app";
import { addTable, paste } from "./tables";

const cell = (page: Page, row: number, column: number) =>
  page
    .locator(".cells tbody tr")
    .nth(row - 1)
    .locator("td")
    .nth(column);

async function review(page: Page, look?: Parameters<typeof confirm>[2]) {
  await button(page, "Review and save").click();
  await confirm(page, "Save", look);
}

test("a mere editor pastes and types rows, and keeps them through a colleague's save", async ({ visit }) => {
  const admin = await visit("admin", "/todo");
  await addTable(admin, "Limits", { Centre: "Text", "Up to": "Number", Owner: "People" }, "Demo Legal");
  const page = await visit("demo.legal", "/todo", { locale: "de-DE" });
  await open(page, "Data tables");
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await link(page, "Limits").click();

  await paste(field(page, "Row 1, Centre"), [
    ["Owner", "Centre", "Up to"],
    ["Demo Manager", "Lab", "5.000,50 €"],
    ["Nobody Known", "=1+1", "20"],
  ]);
  await expect(cell(page, 2, 2)).toContainText(/there is no person .Nobody Known/);
  await expectUsable(page);
  await button(page, "Review and save").click();
  await expect(field(page, "Row 2, Owner")).toBeFocused();
  await page.keyboard.type("demo hr");
  await expect(page.locator(".ant-select-item-option")).toHaveText([/Demo HR/]);
  for (const key of ["Enter", "Alt+ArrowUp", "Control+Enter", "S", "Tab", "7"]) await page.keyboard.press(key);
  await link(page.getByRole("navigation"), "Away").click();
  await confirm(page, "Keep editing");
  await review(page, (dialog) => expect(dialog).toContainText("3 in all: 3 added, 0 removed"));
  await expect(page.getByText("Revision 2", { exact: true })).toBeVisible();

  await cell(page, 3, 1).click();
  await page.keyboard.type("6000");
  await cell(page, 2, 1).click();
  await page.keyboard.type("8");
  await admin.reload();
  await expect(cell(admin, 3, 1)).toHaveText("5,000.5");
  await cell(admin, 2, 1).click();
  await paste(field(admin, "Row 2, Up to"), [[9], [5000.5, "demo.head"], [1, "demo.it"]]);
  await review(admin);
  await button(page, "Review and save").click();
  await expect(page.getByText(/changed: Rows/)).toBeVisible();
  await expect(cell(page, 2, 1)).toContainText("Changed meanwhile to: 9");
  await page.route("**/datatable/rows/*?dryRun=false", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(page, "Review and save").click();
  await button(page.getByRole("dialog"), "Save").click();
  await confirm(page, "Try again");
  await expect(page.getByText("Revision 4", { exact: true })).toBeVisible();
  await page.getByRole("textbox", { name: "Search" }).fill("demo");
  await expect(page.locator(".cells tbody tr")).toHaveText([
    "1=1+120Demo HR",
    "3Lab6.000Demo Department Head",
    "41Demo IT",
  ]);

  await admin.goto("/admin/changes?kind=data_table");
  await expect(admin.getByRole("row", { name: /Demo Legal/ }).first()).toContainText("Revision 4 · 4 in all: 2 added");
});

test("new rows are tried on past requests, and wait for their time", async ({ visit }) => {
  const page = await visit("admin", "/admin/tables");
  const lines = [{ item: "Desk", quantity: 1, unitPrice: 900 }];
  const request = { flowCode: "requisition", title: "A desk", formContent: { centre: "Sales", supplier: "S", lines } };
  const { instanceId } = (await (await page.request.post("/workflow/instance/start", { data: request })).json()).data;
  const dialog = page.getByRole("dialog");
  await button(page.getByRole("row", { name: /Who approves purchases/ }), "Delete").click();
  await expect(dialog).toContainText(/to change first \(1\).*Requisition v1/);
  await confirm(page, "Cancel");

  await link(page, "Who approves purchases").click();
  await cell(page, 1, 2).click();
  await page.keyboard.press("Delete");
  await button(page, "Review and save").click();
  await expect(cell(page, 1, 2)).toContainText(/Row 1 leaves .Approver. blank/);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");

  await pickFile(button(page, "Import"), "rows.xlsx", await saved(button(page, "Export")));
  await confirm(page, "Cancel", () => expect(dialog).toContainText("5 in all: 0 added, 0 removed"));
  const file = "Cost centre;Up to;Approver\n;1000;Demo Legal\nIT;500;Demo IT\n";
  await pickFile(button(page, "Import"), "rows.csv", file);
  await confirm(page, "Save", async () => {
    await expect(dialog).toContainText("finds no row");
    await expect(dialog).toContainText("never gets row 2");
    await expect(dialog.getByRole("article", { name: "A desk" })).toContainText(/Demo Manager.*Demo Legal/);
    await field(dialog, "Later").check();
    await field(dialog, "Time").fill("2099-01-01 08:00");
    await expectUsable(page);
  });
  await expect(page.getByRole("note")).toContainText("Revision 2 takes effect at 2099-01-01 08:00");
  await expect(cell(page, 1, 2)).toHaveText("Demo Legal");
  await page.getByRole("tab", { name: "Revisions" }).click();
  await expect(page.getByRole("row", { name: /Revision \d/ })).toHaveText([/Scheduled/, /In effect/]);
  await link(page, "Revision 1").click();
  await expect(cell(page, 1, 2)).toHaveText("Demo IT");
  expect((await page.request.post(`/workflow/instance/withdraw/${instanceId}`, { data: {} })).ok()).toBe(true);
});
