import type { Locator, Page } from "@playwright/test";
import { button, expect, expectUsable, field, link, phone, picture, region, test } from "./app";
import { call, ownRequests, setUp, submitted } from "./filling";

const amount = { field: "amount", fieldId: "amount", label: "Amount", type: "number" };
const what = { field: "what", label: "What", type: "input" };
const day = { field: "day", label: "Day", type: "date" };

async function submitAndLoseReply(page: Page) {
  await page.route("**/instance/start", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Submit").click();
  await expect(page.getByText("no answer came")).toBeVisible();
}

test("a draft whose reply was lost becomes one request, and later changes are accounted for", async ({ visit }) => {
  await setUp(await visit("admin", "/my"), "unanswered", [amount]);
  const page = await visit("unanswered", "/new/unanswered");
  await field(page, "Amount").fill("10");
  await submitAndLoseReply(page);
  await submitted(page);
  expect(await ownRequests(page)).toHaveLength(1);

  await page.goto("/new/unanswered");
  await field(page, "Amount").fill("15");
  await expect(page.getByText("Draft saved")).toBeVisible();
  await submitAndLoseReply(page);
  await page.reload();
  await expect(link(page, "See what was submitted")).toBeVisible();
  await expect(button(page, "Submit")).toBeHidden();
  expect((await call(page, "/workflow/draft/list")).result).toEqual([]);

  await page.goto("/new/unanswered");
  await field(page, "Amount").fill("20");
  await submitAndLoseReply(page);
  await field(page, "Amount").fill("30");
  await button(page, "Submit").click();
  await expect(page.getByText("This request had already been submitted.")).toBeVisible();
  const [latest, ...earlier] = await ownRequests(page);
  expect(earlier).toHaveLength(2);
  await expect(link(page, "See what was submitted")).toHaveAttribute("href", `/requests/${latest.instanceId}`);
  await button(page, "Submit as a second request").click();
  await expect(region(page, "Details")).toContainText("Amount30");
  expect(await ownRequests(page)).toHaveLength(4);
});

test("slow uploads land on their own rows, which a phone shows as cards", async ({ visit }) => {
  const columns = [what, day, amount, { field: "receipt", label: "Receipt", type: "image" }];
  await setUp(await visit("admin", "/my"), "rows", [{ field: "lines", label: "Lines", type: "table", columns }]);
  const page = await visit("rows", "/new/rows", phone);
  const row = (number: number) => page.getByRole("group", { name: `Row ${number}` });
  for (const [index, cost] of ["1", "86.5", "1200.1"].entries()) {
    if (index > 0) await button(page, "Add a row").click();
    await field(row(index + 1), "Day").fill("2027-03-04");
    await field(row(index + 1), "Amount").fill(cost);
    await page.keyboard.press("Enter");
  }
  const held: (() => void)[] = [];
  await page.route("**/workflow/file", async (route) => {
    const response = await route.fetch();
    await new Promise<void>((release) => held.push(release));
    await route.fulfill({ response });
  });
  const attach = (scope: Locator, name: string) => field(scope, "Receipt").setInputFiles({ ...picture, name });
  for (const number of [1, 2, 3]) await attach(row(number), `receipt-of-row-${number}.png`);
  await expect.poll(() => held.length).toBe(3);
  await button(page, "Remove Row 1").click();
  await field(row(1), "What").fill("Typed meanwhile");
  for (const release of held) release();
  await expect(row(1).getByRole("link")).toHaveText("receipt-of-row-2.png");
  await expect(row(2).getByRole("link")).toHaveText("receipt-of-row-3.png");
  await expectUsable(page);
  expect(await ownRequests(page)).toEqual([]);

  expect((await submitted(page)).formContent.lines).toMatchObject([
    { what: "Typed meanwhile", amount: 86.5, receipt: [expect.any(Number)] },
    { amount: 1200.1, receipt: [expect.any(Number)] },
  ]);
  const lines = region(page, "Lines");
  await expect(lines.locator("td.amount")).toHaveText(["86.50", "1,200.10"]);
  const [date, cost] = [
    await lines.getByText("2027-03-04").first().boundingBox(),
    await lines.getByText("86.50").boundingBox(),
  ];
  expect(date?.height).toBeLessThan(30);
  expect(cost?.x).toBe(date?.x);
  expect((await lines.getByRole("link").first().boundingBox())?.width).toBeGreaterThan(80);
  await expectUsable(page);
});

test("numbers and dates are read as their writer means them, and shown so to a reader abroad", async ({ visit }) => {
  const admin = await visit("admin", "/my", { locale: "en-US", timezoneId: "America/New_York" });
  await setUp(admin, "german", [amount, day, { field: "at", label: "At", type: "datetime" }]);
  const page = await visit("german", "/new/german", { locale: "de-DE", timezoneId: "Europe/Berlin" });
  await field(page, "Amount").pressSequentially("12.500");
  await expect(field(page, "Amount")).toHaveAccessibleDescription(/Read as 12\s500$/);
  await expect(field(page, "At")).toHaveAccessibleDescription("Time zone: Europe/Berlin");
  await field(page, "At").fill("3.4.2026 15:30");
  await field(page, "Day").fill("31.02.2026");
  await page.reload();
  await button(page, "Submit").click();
  await expect(field(page, "Day")).toBeFocused();
  await expect(field(page, "Day")).toHaveAccessibleDescription("Enter a date that exists, as DD.MM.YYYY.");
  await page.locator("input[type=date]").fill("2026-02-28");
  await expect(field(page, "Day")).toHaveValue("2026-02-28");
  await field(page, "Day").fill("03.04.2026");
  await expect(field(page, "Day")).toHaveAccessibleDescription("Read as Friday, April 3, 2026");
  const { formContent } = await submitted(page);
  expect(formContent).toEqual({ amount: 12500, day: "2026-04-03", at: "2026-04-03T15:30:00+02:00" });
  await expect(region(page, "Details")).toContainText(/12\.500.*15:30 \(Europe\/Berlin\)/);
  await admin.goto(page.url());
  await expect(region(admin, "Details")).toContainText(/12,500.*09:30 \(America\/New_York\)/);
});

test("a new version takes over what was typed, and a resubmit says why it was rejected", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const first = await setUp(admin, "versioned", [amount, what]);
  const page = await visit("versioned", "/new/versioned");
  await field(page, "Amount").fill("40");
  await field(page, "What").fill("A long story");
  const copy = await call(admin, `/workflow/definition/saveAsNewVersion/${first.flowId}`, {});
  const formItems = [{ ...amount, field: "price", label: "Price" }, day];
  await expect(await admin.request.put("/workflow/definition", { data: { ...copy, formItems } })).toBeOK();
  await call(admin, `/workflow/definition/setCurrent/${copy.flowId}`, {});
  await button(page, "Submit").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/new version.*What: A long story/);
  await expect(field(page, "Price")).toHaveValue("40");
  const { instanceId, formContent, tasks } = await submitted(page);
  expect(formContent).toMatchObject({ price: 40 });

  await call(admin, "/workflow/task/reject", { taskId: tasks[0].taskId, opinion: "The day is missing." });
  await page.goto(`/requests/${instanceId}/resubmit`);
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/Rejected by .*The day is missing.*Review/);
});
