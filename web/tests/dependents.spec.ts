import type { Page } from "@playwright/test";
import { button, confirm, expect, expectUsable, field, link, open, test } from "./app";
import { listen } from "./listen";
import { password } from "./server";

async function post(page: Page, path: string, data?: unknown) {
  const reply = await page.request.post(path, { data });
  expect(reply.ok(), await reply.text()).toBe(true);
  return (await reply.json()).data;
}

const person = async (admin: Page, userName: string, more = {}): Promise<number> =>
  (await post(admin, "/system/user", { userName, nickName: `Test ${userName}`, password, ...more })).userId;

test("what depends on a person is shown before they go, and again if it changes", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const leaderId = await person(admin, "foreman");
  const userId = await person(admin, "welder", { leaderId });
  const period = { beginTime: new Date(), endTime: new Date(Date.now() + 3_600_000) };
  await post(admin, "/workflow/away", { userId, delegateId: leaderId, ...period });
  await admin.goto("/admin/users?q=foreman");
  const row = admin.getByRole("row", { name: /^Test foreman/ });
  const dialog = admin.getByRole("dialog");

  await button(row, "Edit").click();
  await confirm(admin, "Save", async () => {
    await dialog.getByRole("switch").click();
    await expect(dialog).toContainText(/can no longer be asked to approve \(1\)\s*Test welder/);
  });
  await open(admin, "Away");
  await expect(admin.getByRole("row", { name: /^Test welder/ })).toContainText("Not covered");

  await admin.goBack();
  await button(row, "Delete").click();
  await expect(dialog).toContainText(/People who lose their manager \(1\)\s*Test welder/);
  await expectUsable(admin);
  await person(admin, "fitter", { leaderId });
  await button(dialog, "Delete").click();
  await expect(dialog).toContainText("has changed meanwhile");
  await expect(dialog).toContainText(/People who lose their manager \(2\)\s*Test welder, Test fitter/);
  await confirm(admin, "Delete");
  await expect(row).toBeHidden();
});

test("a role is told what it allows, and its holder sees no empty list or dead link", async ({ visit }) => {
  const admin = await visit("admin", "/admin/roles");
  const dialog = admin.getByRole("dialog");
  await button(admin, "New role").click();
  await expect(dialog.getByRole("group", { name: "Users" })).toContainText("setting the password of anyone");
  const endpoints = dialog.getByRole("group", { name: "Webhooks" });
  await field(endpoints, "Delete").check();
  await expect(endpoints).toContainText("only together with “Webhooks: Change”");
  await field(endpoints, "Change").check();
  await expect(endpoints).not.toContainText("only together");

  const permissions = ["workflow:webhook:edit", "workflow:webhook:delete"];
  const { roleId } = await post(admin, "/system/role", { roleKey: "wiring", roleName: "Wiring", permissions });
  const approverId = await person(admin, "signer");
  await person(admin, "wirer", { roleIds: [roleId] });
  const url = await listen((_, reply) => reply.end());
  const { webhookId } = await post(admin, "/workflow/webhook", { name: "Warehouse", url });
  const nodes = [{ nodeId: -1, nodeName: "Review", nodeType: 1, approverId, enterWebhookId: webhookId }];
  await post(admin, "/workflow/definition", { flowCode: "wired", flowName: "Wired", nodes });
  const { instanceId } = await post(admin, "/workflow/instance/start", { flowCode: "wired", title: "Cables" });

  const wirer = await visit("wirer", "/admin/webhooks");
  const row = wirer.getByRole("row", { name: /^Warehouse/ });
  await button(row, "Delete").click();
  await expect(wirer.getByRole("dialog")).toContainText(/Wired v1.*You may not see which/);
  await expect(button(wirer.getByRole("dialog"), "Delete")).toBeDisabled();
  await wirer.keyboard.press("Escape");
  await wirer.getByRole("tab", { name: "Deliveries" }).click();
  await expect(row).toContainText(new RegExp(`#${instanceId}.*Succeeded`));
  await expect(row.getByRole("link")).toHaveCount(0);

  await test.step("what is no request's id finds no job", async () => {
    await admin.goto("/admin/jobs");
    for (const text of [`${instanceId}x`, "Cables", "0"]) {
      await field(admin, "Request's id").fill(`#${instanceId}`);
      await expect(link(admin, `#${instanceId}`)).toBeVisible();
      await field(admin, "Request's id").fill(text);
      await expect(admin.getByText(`No request has the id “${text}”`)).toBeVisible();
      await expect(admin.getByRole("row")).toHaveCount(0);
    }
  });
});
