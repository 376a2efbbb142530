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
  node,
  pickFile,
  region,
  test,
} from "./app";
import { password } from "./server";

test("a payment is drawn as work, claimed, rejected with a reason, corrected and done", async ({ visit }) => {
  const admin = await visit("admin", "/admin/flows");
  const post = async (path: string, data: object) => (await (await admin.request.post(path, { data })).json()).data;
  const { roleId } = await post("/system/role", { roleKey: "cashiers", roleName: "Cashiers" });
  for (const userName of ["till1", "till2"]) await post("/system/user", { userName, password, roleIds: [roleId] });
  const { flowId } = await post("/workflow/definition", {
    flowCode: "payout",
    flowName: "Payout",
    formItems: [{ field: "account", label: "Account", type: "input" }],
    nodes: [{ nodeId: -1, nodeName: "Boss", nodeType: 1, approverType: 5 }],
  });

  await test.step("the designer sets it up", async () => {
    await admin.goto(`/admin/flows/${flowId}?tab=settings`);
    await choose(field(admin, "A resubmitted request goes to"), "The step that rejected it");
    await admin.getByRole("tab", { name: "Flow" }).click();
    const panel = region(admin, "Settings of the selection");
    await node(admin, "Boss").click();
    await button(admin.getByRole("group", { name: "Add a node" }), "Work").click();
    await expect(field(panel, "Name")).toHaveValue("Work");
    await field(panel, "Name").fill("Pay");
    await choose(field(panel, "Who"), "Role");
    await choose(panel.getByRole("combobox", { name: "Roles" }), "Cashiers");
    await panel.getByRole("checkbox", { name: "One person can claim it" }).check();
    await panel.locator("summary", { hasText: "Reject" }).click();
    await panel.getByRole("checkbox", { name: "A rejection needs a reason" }).check();
    await choose(field(panel, "May be corrected"), "Account");
    await button(admin, "Publish").click();
    await expect(admin.getByRole("dialog")).toContainText("The beginning → The step that rejected it");
    await confirm(admin, "Publish");
  });

  const applicant = await visit("demo.employee", "/new/payout");
  await field(applicant, "Account").fill("111");
  await button(applicant, "Submit").click();
  await expectStatus(applicant, "In progress");
  const address = applicant.url();
  await act(await visit("demo.manager", address), "Approve");

  const first = await visit("till1", "/todo");
  await expect(first.getByRole("main").getByRole("checkbox")).toBeDisabled();
  await first.goto(address);
  const second = await visit("till2", address);
  await expect(button(first, "Approve")).toBeHidden();
  await act(first, "Claim");
  await expect(second.getByText("till1 has claimed “Pay”")).toBeVisible();
  await expect(second.getByRole("toolbar")).toBeHidden();

  await act(first, "Reject", async (dialog) => {
    await button(dialog, "Reject").click();
    await expect(dialog).toContainText("Give a reason.");
    await field(dialog, "Opinion").fill("The bank refused it");
    await pickFile(button(dialog, "Add files"), "refusal.txt", "No such account");
    await expect(link(dialog, "refusal.txt")).toBeVisible();
    await expect(dialog.locator("input[type=file]")).toBeHidden();
    await expectUsable(first);
  });
  await expect(link(region(applicant, "Timeline"), "refusal.txt")).toBeVisible();
  await button(applicant, "Resubmit").click();
  await expect(
    applicant.getByText("If you change only Account, the request goes straight back to “Pay”"),
  ).toBeVisible();
  await field(applicant, "Account").fill("222");
  await button(applicant, "Resubmit").click();
  await expect(node(applicant, "Pay")).toContainText("Now");
  await expect(node(applicant, "Boss")).toContainText("Demo Manager");

  const comments = region(applicant, "Comments");
  await pickFile(button(comments, "Add files"), "card.txt", "222");
  await button(comments, "Comment").click();
  await expect(link(region(second, "Comments"), "card.txt")).toBeVisible();
  await act(second, "Mark as done");
  await expectStatus(applicant, "Approved");
  await expectUsable(applicant);
});
