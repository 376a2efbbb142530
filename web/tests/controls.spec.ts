import type { Page } from "@playwright/test";
import {
  act,
  button,
  choose,
  confirm,
  expect,
  expectStatus,
  expectUsable,
  field,
  link,
  phone,
  region,
  saved,
  test,
} from "./app";
import { call } from "./filling";
import { password } from "./server";

const hold = (page: Page) => page.getByRole("alert").filter({ hasText: "cannot be approved until" });

test("four ways round the company's rules each end in a refusal or a hold, and are resolved", async ({ visit }) => {
  const admin = await visit("admin", "/todo");
  async function person(userName: string, roleName?: string, permissions: string[] = []): Promise<number> {
    const role = roleName && (await call(admin, "/system/role", { roleKey: userName, roleName, permissions }));
    const user = { userName, password, roleIds: role ? [role.roleId] : [] };
    return (await call(admin, "/system/user", user)).userId;
  }
  const ids = { cfo: await person("cfo", "Finance directors"), junior: await person("junior") };
  await person("rule.owner", "Rule owners", ["workflow:control:edit"]);
  await person("waiver", "Waivers", ["workflow:control:waive"]);
  const applicant = await visit("demo.employee", "/todo");
  const [cfo, junior] = [await visit("cfo", "/todo"), await visit("junior", "/todo")];

  const amount = { field: "amount", label: "Amount", type: "number", required: true };
  const step = (nodeName: string, userId: number, more = {}) => ({
    nodeName,
    nodeType: 1,
    approverType: 0,
    approverId: String(userId),
    ...more,
  });
  const flow = (flowCode: string, flowName: string, steps: object[], more = {}) =>
    call(admin, "/workflow/definition", {
      flowCode,
      flowName,
      formItems: [amount],
      nodes: steps.map((node, at) => ({ ...node, nodeId: -1 - at, nodeOrder: at + 1 })),
      ...more,
    });
  const start = async (flowCode: string, title: string, formContent: object): Promise<number> =>
    (await call(applicant, "/workflow/instance/start", { flowCode, title, formContent })).instanceId;
  async function open(page: Page, instanceId: number) {
    await page.goto(`/requests/${instanceId}`);
    return page;
  }
  const editing = { fieldPermissions: [{ permissionType: 2, fieldKeys: "amount" }] };
  const ifLarge = { conditionField: "amount", conditionOp: 3, conditionValue: "50000" };
  await flow("supply", "Supply order", [step("CFO", ids.cfo, ifLarge), step("Buying", ids.junior, editing)]);
  const order = await start("supply", "A press", { amount: 500000 });

  const owner = await visit("rule.owner", "/admin/controls");
  await test.step("an owner with no right to flows writes a control", async () => {
    const sentence =
      "Supply order requests where Amount > 50,000 need 1 approval from Finance directors, not from the applicant.";
    await button(owner, "New control").click();
    await confirm(owner, "Save", async (dialog) => {
      await field(dialog, "Name").fill("Large orders");
      await choose(field(dialog, "Flows"), "Supply order");
      await button(dialog, "Add a condition").click();
      await field(dialog, "Value").fill("50000");
      await choose(field(dialog, "Roles"), "Finance directors");
      await expect(dialog).toContainText(sentence);
      await expectUsable(owner);
    });
    await expectStatus(owner, "Disabled");
    await expect(region(owner, "The rule")).toContainText(sentence);
    await expect(region(owner, "Flows that can break it")).toContainText("Supply order");
    await button(owner, "Switch on").click();
    await button(owner.getByRole("tooltip"), "Switch on").click();
    await expectStatus(owner, "Enabled");
  });

  await test.step("the CFO transfers a large order to a junior, and someone waives the control", async () => {
    await expect(region(await open(cfo, order), "Controls")).toContainText("Your approval counts towards it.");
    await act(cfo, "Transfer", async (dialog) => {
      await expect(dialog).toContainText("“Large orders” needs 1 approval from Finance directors.");
      await choose(field(dialog, "Person"), "junior");
    });
    await expect(region(await open(junior, order), "Controls")).toContainText("Your approval will not add to it.");
    await act(junior, "Approve");
    await act(junior, "Approve");
    await expect(hold(junior)).toContainText("Needs 1 approval from Finance directors.");
    await expect(hold(junior).getByRole("button")).toHaveCount(0);

    const waiver = await visit("waiver", "/messages", phone);
    await link(waiver, "Held by a control: A press").click();
    await expect(hold(waiver).getByRole("button")).toHaveText(["Waive a control"]);
    await expectUsable(waiver);
    await button(hold(waiver), "Waive a control").click();
    await confirm(waiver, "Waive a control", async (dialog) => {
      await button(dialog, "Waive a control").click();
      await expect(dialog).toContainText("Give a reason.");
      await field(dialog, "Opinion").fill("Agreed by the board");
    });
    await expectStatus(waiver, "Approved");
    await expect(region(junior, "Timeline")).toContainText(/Waived a control.*Large orders.*Agreed by the board/);
    await admin.goto(owner.url());
    await expect(region(admin, "Waivers")).toContainText(/A press.*waiver.*Agreed by the board/);
    expect(
      (await saved(button(region(admin, "Export for a period"), "Export to Excel"))).toString("latin1", 0, 2),
    ).toBe("PK");
  });

  await test.step("a later approver raises 100 to 900,000, and it is sent back to the CFO", async () => {
    const raised = await start("supply", "Paper", { amount: 100 });
    await field(await open(junior, raised), "Amount").fill("900000");
    await act(junior, "Approve");
    await expect(hold(await open(applicant, raised)).getByRole("button")).toHaveText(["Withdraw"]);
    await admin.goto("/admin/requests?held=true");
    await expect(admin.getByRole("row", { name: "Paper" })).toContainText("Held by a control");
    await link(admin, "Paper").click();
    await button(hold(admin), "Jump").click();
    await confirm(admin, "Jump", (dialog) => choose(field(dialog, "Step"), "CFO"));
    await act(await open(cfo, raised), "Approve");
    await expect(region(junior, "Controls")).toContainText("Approvals that count: cfo");
    await act(junior, "Approve");
    await expectStatus(applicant, "Approved");
  });

  await test.step("one clerk approves both steps, and a second person must", async () => {
    const steps = [step("First", ids.junior), step("Second", ids.cfo, editing)];
    await flow("refund", "Refund", steps, { reapproveFields: ["amount"] });
    await call(admin, "/workflow/control", { name: "Four eyes", flowCodes: ["refund"], count: 2 });
    const refund = await start("refund", "A refund", { amount: 100 });
    await act(await open(junior, refund), "Approve");
    await act(await open(cfo, refund), "Transfer", (dialog) => choose(field(dialog, "Person"), "junior"));
    await act(junior, "Approve");
    await expect(hold(junior)).toContainText(/missing: 1 of 2.*2 different people.*Approvals that count: junior/);
    await button(hold(await open(admin, refund)), "Jump").click();
    await confirm(admin, "Jump", (dialog) => choose(field(dialog, "Step"), "Second"));

    await expect(cfo.getByText("A change to Amount starts a new round")).toBeVisible();
    await field(cfo, "Amount").fill("90");
    await act(cfo, "Approve", (dialog) => expect(dialog).toContainText("You changed Amount, so this starts a new"));
    await expect(region(cfo, "Timeline")).toContainText("Started again after a change");
    await act(junior, "Approve");
    await act(cfo, "Approve");
    await expectStatus(cfo, "Approved");
  });

  await test.step("whoever approved an order is kept from its invoice", async () => {
    const formItems = [{ field: "order", label: "Order", type: "request" }];
    await flow("supply-bill", "Supply invoice", [step("Checking", ids.junior)], { formItems });
    await call(admin, "/workflow/control", { name: "Other hands", flowCodes: ["supply-bill"], bars: ["order"] });
    const invoice = await start("supply-bill", "The press's invoice", { order: [order] });
    await expect((await open(admin, invoice)).getByRole("alert")).toContainText("“Other hands” bars junior");
    await act(admin, "Reassign", async (dialog) => {
      await field(dialog, "Person").fill("junior");
      await expect(admin.getByRole("option", { name: /junior.*Barred by the control “Other hands”/ })).toBeDisabled();
      await field(dialog, "Person").fill("cfo");
      await admin.getByRole("option", { name: "cfo" }).click();
    });
    await act(await open(cfo, invoice), "Approve");
    await expectStatus(cfo, "Approved");
  });
});
