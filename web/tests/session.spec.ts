import type { Page } from "@playwright/test";
import { button, expect, expectUsable, field, link, logIn, phone, publish, test } from "./app";
import { password } from "./server";

async function send(page: Page, path: string, data?: unknown, method = "POST") {
  const reply = await page.request.fetch(path, { method, data });
  expect(reply.ok(), await reply.text()).toBe(true);
  return (await reply.json()).data;
}

const person = async (admin: Page, userName: string): Promise<number> =>
  (await send(admin, "/system/user", { userName, nickName: `Test ${userName}`, password })).userId;

const flow = (admin: Page, flowCode: string, approverId: number) =>
  send(admin, "/workflow/definition", {
    flowCode,
    flowName: flowCode,
    formItems: [{ field: "field1", label: "Illness", type: "input" }],
    nodes: [{ nodeId: -1, nodeName: "Review", nodeType: 1, approverId: [approverId] }],
  });

const loginDialog = (page: Page) => page.getByRole("dialog", { name: "Your login has ended" });
const account = (page: Page) => page.getByRole("button", { name: "Account" });

/** Ends the login just before a call arrives, so that no read in the background finds out first. */
const endLoginAt = (page: Page, url: RegExp) =>
  page.route(url, (route) => send(page, "/logout").then(() => route.continue()), { times: 1 });

async function logOut(page: Page) {
  await account(page).click();
  await page.getByRole("menuitem", { name: "Log out" }).click();
}

async function secondTab(page: Page) {
  const tab = await page.context().newPage();
  await tab.goto("/todo");
  return tab;
}

test("a comment outlasts the login, and counts once although its first reply was lost", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  await flow(admin, "commented", await person(admin, "talker"));
  const { instanceId } = await send(admin, "/workflow/instance/start", { flowCode: "commented", title: "Talk" });
  const page = await visit("talker", `/requests/${instanceId}`, phone);
  const box = page.getByRole("textbox", { name: "comment" });
  await box.fill("Half a thought");
  await page.route("**/comment/add", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Comment").click();
  await expect(page.getByText("The server did not answer")).toBeVisible();
  await endLoginAt(page, /comment\/add/);
  await button(page, "Comment").click();
  await expect(field(loginDialog(page), "Password")).toBeFocused();
  await expect(page.getByText("Your login had ended, so this was not done")).toBeVisible();
  await logIn(page, "talker", "not-the-password");
  await expect(loginDialog(page).getByRole("alert")).toContainText("wrong");
  await expectUsable(page);
  await logIn(page, "talker");
  await expect(loginDialog(page)).toBeHidden();
  await expect(box).toHaveValue("Half a thought");
  await button(page, "Comment").click();
  await expect(box).toHaveValue("");
  await expect(page.getByRole("article").filter({ hasText: "Half a thought" })).toHaveCount(1);
});

test("a design outlasts the login, which comes back in another tab; a logout there ends it", async ({ visit }) => {
  const page = await visit("admin", "/my");
  const { flowId } = await flow(page, "designed", await person(page, "asked"));
  await page.goto(`/admin/flows/${flowId}?tab=settings`);
  await field(page, "Description").fill("An hour's work");
  await logOut(page);
  await button(page, "Keep editing").click();
  await button(page, "Publish").click();
  await endLoginAt(page, /workflow\/definition(?!\/(check|backtest|preview|versions))/);
  await button(page.getByRole("dialog"), "Publish").click();
  await expect(field(loginDialog(page), "Password")).toBeFocused();
  await page.keyboard.press("Escape");
  const tab = await secondTab(page);
  await logIn(tab, "admin");
  await expect(loginDialog(page)).toBeHidden();
  await publish(page);
  await expect(page.getByText("v2 · Current")).toBeVisible();
  await expect(field(page, "Description")).toHaveValue("An hour's work");

  await field(page, "Description").fill("Unsaved");
  await logOut(tab);
  await expect(page.getByRole("heading", { name: "Countersign" })).toBeVisible();
  await expect(field(page, "Description")).toHaveCount(0);
});

test("the next person neither sees nor sends what the one before typed", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  await person(admin, "patient");
  await flow(admin, "sick", await person(admin, "next"));
  const page = await visit("patient", "/new/sick");
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

  await test.step("who logs in without the page hearing of it", async () => {
    await page.route("**/workflow/draft/*", (route) => route.abort());
    await field(page, "Illness").fill("Migraine");
    await expect.poll(stored).toContain("Migraine");
    await page.route("**/instance/start", async (route) => {
      const token = await send(page, "/login", { username: "next", password });
      const headers = { ...route.request().headers(), cookie: `countersign_login=${token}` };
      await route.fulfill({ response: await route.fetch({ headers }) });
    });
    await button(page, "Submit").click();
    await expect(account(page)).toHaveAccessibleName(/Test next/);
    await expect(page).toHaveURL(/\/todo$/);
    expect(await stored()).not.toContain("Migraine");
    expect((await send(page, "/workflow/instance/my", undefined, "GET")).totalNum).toBe(0);
  });

  await test.step("who logs in in another tab, and goes back", async () => {
    await page.goto("/my?title=Gout");
    await link(page.getByRole("banner"), "Countersign").click();
    await page.context().clearCookies();
    await logIn(await secondTab(page), "patient");
    await expect(account(page)).toHaveAccessibleName(/Test patient/);
    await page.goBack();
    await expect(page).toHaveURL(/\/todo$/);
  });
});

test("the change log names permissions and fields by their labels", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const { flowId, nodes } = await flow(admin, "logged", await person(admin, "logger"));
  const { webhookId } = await send(admin, "/workflow/webhook", { name: "Clinic", url: admin.url(), enabled: false });
  const changed = { ...nodes[0], conditionField: "field1", conditionOp: 5, conditionValue: "flu" };
  await send(admin, "/workflow/definition", { flowId, nodes: [{ ...changed, enterWebhookId: webhookId }] }, "PUT");
  const permissions = ["workflow:instance:onbehalf"];
  await send(admin, "/system/role", { roleKey: "porter", roleName: "Porter", permissions });
  await admin.goto("/admin/changes");
  await expect(admin.getByRole("row", { name: "Porter" })).toContainText("Requests (Start for someone else)");
  const line = admin.getByRole("row", { name: "Clinic" });
  await expect(line).toContainText("Field of the condition: — → Illness");
  await expect(line).not.toContainText("field1");
});
