import type { Route } from "@playwright/test";
import { act, button, expect, expectUsable, field, region, test } from "./app";
import { row, setUp, submitted } from "./filling";

const number = (field: string, label: string, more?: object) => ({ field, label, type: "number", ...more });
const columns = [
  number("qty", "Quantity", { scale: 0 }),
  number("price", "Price"),
  number("amount", "Amount", { formula: "qty * price", scale: 2 }),
];
const order = [
  { field: "lines", label: "Lines", type: "table", columns },
  number("total", "Total", { sumOf: "lines.amount", scale: 2, max: 5000 }),
  { field: "why", label: "Reason", type: "input", required: true, showWhen: { field: "total", op: 3, value: "1000" } },
];
const evaluation = "**/definition/evaluate/*";

test("results, conditional fields and problems follow the applicant's and the approver's typing", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  await setUp(admin, "worked", order, { fieldPermissions: [{ permissionType: 2, fieldKeys: "lines" }] });
  const page = await visit("worked", "/new/worked");
  await field(row(page, 1), "Quantity").fill("1.5");
  await expect(field(row(page, 1), "Quantity")).toHaveAttribute("aria-invalid", "true");
  await field(row(page, 1), "Quantity").fill("100");
  await field(row(page, 1), "Price").fill("60");
  await expect(field(row(page, 1), "Amount")).toHaveText("6,000.00");
  await expect(field(page, "Total")).toHaveAccessibleDescription(/comes to 6000/);
  await field(page, "Reason").fill("No longer needed");
  await expectUsable(page);
  await button(page, "Add a row").click();
  await field(row(page, 2), "Quantity").fill("3");
  await field(row(page, 2), "Price").fill("0.1");
  await button(page, "Remove Row 1").click();
  await expect(field(page, "Total")).toHaveText("0.30");
  await expect(field(page, "Reason")).toBeHidden();
  expect((await submitted(page)).formContent).toEqual({ lines: [{ qty: 3, price: 0.1, amount: 0.3 }], total: 0.3 });
  await expect(region(page, "Details")).not.toContainText("Reason");

  await admin.goto(page.url());
  await field(admin, "Quantity").fill("4");
  await expect(field(admin, "Total")).toHaveText("0.40");
  await act(admin, "Approve");
  await expect(region(page, "Details")).toContainText("Total0.40");
});

test("a form outlasts answers that come late, out of order or never", async ({ visit }) => {
  await setUp(await visit("admin", "/my"), "patchy", order);
  const page = await visit("patchy", "/new/patchy");
  await field(page, "Quantity").fill("1");
  await field(page, "Price").fill("5");
  await expect(field(page, "Total")).toHaveText("5.00");

  const slow = new Promise<Route>((resolve) => page.route(evaluation, resolve, { times: 1 }));
  await field(page, "Price").fill("2000");
  const overtaken = await slow;
  await field(page, "Price").fill("7");
  await expect(field(page, "Total")).toHaveText("7.00");
  await overtaken.continue();
  await (await overtaken.request().response())?.finished();
  await field(page, "Title").fill("Typed on");
  expect(await field(page, "Total").textContent()).toBe("7.00");

  await page.route(evaluation, (route) => route.abort(), { times: 1 });
  await field(page, "Price").fill("8");
  await expect(page.getByText("cannot be shown just now")).toBeVisible();
  await expect(field(page, "Total")).toHaveText("—");
  await button(page, "Try again").click();
  await expect(field(page, "Total")).toHaveText("8.00");

  await page.route(evaluation, () => {});
  await field(page, "Price").fill("3000");
  await button(page, "Submit").click();
  await expect(field(page, "Reason")).toHaveAccessibleDescription(/required/);
  await field(page, "Reason").fill("Growth");
  expect((await submitted(page)).formContent).toMatchObject({ total: 3000, why: "Growth" });
});
