import type { Page } from "@playwright/test";
import { button, expect, expectUsable, field, link, phone, picture, region, test } from "./app";
import { call, ownRequests, setUp, submitted } from "./filling";

const amount = { field: "amount", fieldId: "amount", label: "Amount", type: "number" };
const what = { field: "what", label: "What", type: "input" };
const drafts = async (page: Page) => (await call(page, "/workflow/draft/list")).result;
const expectSaved = (page: Page) => expect(page.getByText("Draft saved")).toBeAttached();

test("a draft goes on, with its file, on another device and in a new version", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const first = await setUp(admin, "roaming", [amount, what, { field: "quote", label: "Quote", type: "image" }]);
  const desk = await visit("roaming", "/new/roaming");
  await field(desk, "Title").fill("Begun at the desk");
  await field(desk, "What").fill("A long story");
  await field(desk, "Quote").setInputFiles(picture);
  await expect(link(desk, picture.name)).toBeVisible();
  await expectSaved(desk);

  const page = await visit("roaming", "/new", phone);
  await expect(region(page, "Your drafts")).toBeVisible();
  await expectUsable(page);
  await link(page, "Begun at the desk").click();
  await expect(field(page, "What")).toHaveValue("A long story");
  await expect(page.getByText("new version")).toBeHidden();
  await field(page, "Amount").fill("40");
  await expectSaved(page);

  await field(desk, "Amount").fill("99");
  await button(desk, "Drop what is here").click();
  await expect(field(desk, "Amount")).toHaveValue("40");

  await page.goto("/new");
  const copy = await call(admin, `/workflow/definition/saveAsNewVersion/${first.flowId}`, {});
  const formItems = [{ ...amount, field: "price", label: "Price" }, first.formItems[2]];
  await expect(await admin.request.put("/workflow/definition", { data: { ...copy, formItems } })).toBeOK();
  await call(admin, `/workflow/definition/setCurrent/${copy.flowId}`, {});
  await page.reload();
  await link(page, "Begun at the desk").click();
  await expect(page.getByRole("main")).toContainText(/new version.*What: A long story/);
  expect(await submitted(page)).toMatchObject({ formContent: { price: 40 }, files: [{ name: picture.name }] });

  await field(desk, "Title").fill("Too late");
  await expect(desk.getByText("This request had already been submitted.")).toBeVisible();
  expect(await drafts(page)).toEqual([]);
  expect(await ownRequests(page)).toHaveLength(1);
});

test("what could not be saved outlasts a reload, and a discarded draft stays gone", async ({ visit }) => {
  await setUp(await visit("admin", "/my"), "offline", [what]);
  const page = await visit("offline", "/new/offline");
  await page.route("**/workflow/draft/*", (route) => route.abort());
  await field(page, "What").fill("Typed in a tunnel");
  await expect(page.getByText("not saved yet")).toBeVisible();
  await page.reload();
  await expect(field(page, "What")).toHaveValue("Typed in a tunnel");
  await page.unrouteAll();
  await expectSaved(page);
  const address = page.url();

  await page.goto("/new/offline");
  await expect(field(page, "What")).toHaveValue("");
  await button(page, "Discard offline for Test offline").click();
  await button(page.getByRole("tooltip"), "Discard").click();
  await expect(region(page, "Your drafts")).toBeHidden();
  await page.goto(address);
  await expect(page.getByText("no longer there")).toBeVisible();
  expect(await drafts(page)).toEqual([]);
});
