import type { Page } from "@playwright/test";
import { button, choose, confirm, expect, field, link, node, region, test } from "./app";
import { call } from "./filling";
import { password } from "./server";

const person = async (admin: Page, userName: string, more = {}): Promise<number> =>
  (await call(admin, "/system/user", { userName, nickName: `Test ${userName}`, password, ...more })).userId;

const flow = (admin: Page, flowCode: string, approvers: object) =>
  call(admin, "/workflow/definition", {
    flowCode,
    flowName: flowCode,
    formItems: [{ field: "amount", label: "Amount", type: "number" }],
    nodes: [{ nodeId: -1, nodeName: "Review", nodeType: 1, ...approvers }],
  });

test("a batch refuses a form that changed after its row was ticked", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const [first, second] = [await person(admin, "ticker"), await person(admin, "editor")];
  const fieldPermissions = [{ permissionType: 2, fieldKeys: "amount" }];
  await flow(admin, "ticked", { approverId: [first, second], signType: 1, fieldPermissions });
  const start = (title: string) =>
    call(admin, "/workflow/instance/start", { flowCode: "ticked", title, formContent: { amount: 100 } });
  const { instanceId } = await start("Small claim");
  const ticker = await visit("ticker", "/todo");
  await ticker.getByRole("checkbox", { name: "Select all" }).check();

  const editor = await visit("editor", "/todo");
  const { taskId } = (await (await editor.request.get("/workflow/task/todo")).json()).data.result[0];
  await call(editor, "/workflow/task/approve", { taskId, formContent: { amount: 99000 } });
  await start("Later claim");
  await expect(link(ticker, "Later claim")).toBeVisible();
  await button(ticker, "Approve selected (1)").click();
  await confirm(ticker, "Approve");
  await expect(ticker.getByText("Small claim: The form has changed since you read it")).toBeVisible();

  await call(ticker, "/workflow/task/reject", { taskId: taskId - 1 });
  await call(admin, `/workflow/instance/resubmit/${instanceId}`, {
    title: "Large claim",
    formContent: { amount: 500 },
  });
  await ticker.goto(`/requests/${instanceId}`);
  await expect(region(ticker, "Timeline")).toContainText("Title: Small claim → Large claim");
  await expect(region(ticker, "Timeline")).toContainText("Amount: 99,000 → 500");
});

test("a hand-over takes the team along and warns of the successor's own request", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const leaver = await person(admin, "leaver");
  await person(admin, "successor", { leaderId: leaver });
  const { flowId } = await flow(admin, "handed", { approverId: [leaver], approverNames: "A stale name" });
  const successor = await visit("successor", "/my");
  await call(successor, "/workflow/instance/start", { flowId, title: "My own raise" });
  await admin.goto(`/admin/flows/${flowId}`);
  await expect(node(admin, "Review")).toContainText("Test leaver");

  await admin.goto(`/admin/handover?from=${leaver}`);
  const others = region(admin, "What else depends on them");
  await expect(others).toContainText("Test successor");
  await button(admin, "Hand over all (1)").click();
  await confirm(admin, "Hand over", async (dialog) => {
    await choose(field(dialog, "Person"), "Test successor");
    await expect(dialog.getByRole("alert")).toContainText("My own raise");
  });
  await expect(admin.getByText("Moved: 1. Not moved: 0.")).toBeVisible();
  await expect(others).toBeHidden();
});
