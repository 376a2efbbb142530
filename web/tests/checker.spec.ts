import { button, choose, expect, expectUsable, field, node, publish, region, test } from "./app";

/** A draft that asks the administrator only above 1,000. */
const tools = {
  flowCode: "tools",
  flowName: "Tools",
  isDraft: 1,
  status: 0,
  formItems: [{ field: "cost", label: "Cost", type: "number", required: true }],
  nodes: [
    { nodeId: -1, nodeName: "Noted", nodeType: 2, approverId: "1" },
    { nodeId: -2, nodeName: "Board", nodeType: 1, approverId: "1" },
    { nodeId: -3, nodeName: "Done", nodeType: 3 },
  ],
  nodeLinks: [
    { sourceNodeId: -1, targetNodeId: -2, conditionJson: { field: "cost", op: 3, value: "1000" } },
    { sourceNodeId: -1, targetNodeId: -3 },
  ],
};

test("a flow that breaks a control shows the path, and is published only once it is mended", async ({ visit }) => {
  const admin = await visit("admin", "/");
  const post = async (path: string, data: object) => (await (await admin.request.post(path, { data })).json()).data;
  const { flowId } = await post("/workflow/definition", tools);
  const when = { field: "cost", op: 4, value: "1000" };
  await post("/workflow/control", { name: "Costly tools", flowCodes: ["tools"], when, needs: { userIds: [1] } });
  await admin.goto(`/admin/flows/${flowId}?tab=flow`);
  const panel = region(admin, "Settings of the selection");

  await expect(panel).toContainText("Some forms break the control “Costly tools”");
  await expect(panel).toContainText("Cost1,000");
  await expect(node(admin, "Noted")).toContainText("Error");
  await expect(node(admin, "Done")).toContainText("Example’s path");
  await expect(node(admin, "Board")).not.toContainText("Example’s path");
  const line = (name: string) => admin.getByLabel(name, { exact: true }).locator(".react-flow__edge-path");
  await expect(line("Noted → Done")).toHaveAttribute("style", /--red/);
  await expect(line("Noted → Board")).not.toHaveAttribute("style", /--red/);
  await expectUsable(admin);
  await publish(admin);
  await expect(admin.getByRole("alert").filter({ hasText: "Costly tools" })).toBeVisible();

  await panel.getByRole("button", { name: "Board" }).click();
  await choose(field(panel, "Comparison"), "≥");
  await admin.getByRole("tab", { name: "Basics" }).click();
  await choose(field(admin, "Approve again if changed"), "Cost");
  await publish(admin);
  await expect(button(admin, "Publish")).toBeDisabled();
  const { data } = await (await admin.request.get(`/workflow/definition/${flowId}`)).json();
  expect(data).toMatchObject({ isCurrent: true, reapproveFields: ["cost"] });
});
