import type { Page } from "@playwright/test";
import { button, choose, confirm, expect, field, node, publish, region, test } from "./app";
import { call } from "./filling";

const price = { field: "field2", label: "Price", type: "number" };
const buyer = { field: "field1", label: "Buyer", type: "user" };
const lines = {
  field: "lines",
  label: "Lines",
  type: "table",
  columns: [{ field: "n", label: "Count", type: "number" }],
};

/** Opens a flow as the first release stored it: with counted keys and no fieldIds. */
async function openFlow(admin: Page, flowCode: string, formItems: object[]) {
  const { flowId } = await call(admin, "/workflow/definition", {
    flowCode,
    flowName: flowCode,
    formItems,
    nodes: [
      { nodeId: -1, nodeName: "Buying", nodeType: 1, nodeOrder: 1, approverType: 3, approverId: "field1" },
      {
        ...{ nodeId: -2, nodeName: "Finance", nodeType: 1, nodeOrder: 2, approverId: "1" },
        ...{ conditionField: "field2", conditionOp: 3, conditionValue: "1000" },
      },
    ],
  });
  await admin.goto(`/admin/flows/${flowId}?tab=form`);
  return region(admin, "Fields");
}

const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

test("nothing takes the place of a removed field", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const fields = await openFlow(admin, "replaced", [buyer, price]);
  await button(fields, "Remove Price").click();
  await button(fields, "Number").click();
  await field(fields, "Label").fill("Quantity");
  await expect(field(fields, "Key")).not.toHaveValue("field2");
  await field(fields, "Key").fill("field2");
  await openTab(admin, "Flow");
  await expect(node(admin, "Finance")).toContainText('"Price", which was removed');
  await node(admin, "Finance").click();
  await expect(region(admin, "Settings of the selection")).toContainText("Price (removed)");

  await openTab(admin, "Form");
  await button(fields, "Remove Quantity").click();
  await button(fields, "Remove Buyer").click();
  await button(admin, "Publish").click();
  await expect(admin.getByRole("dialog")).toContainText('"Buyer", which was removed');
  await confirm(admin, "Publish");
  await expect(admin.getByRole("alert").first()).toContainText('"Price", which was removed');
  const versions = await (await admin.request.get("/workflow/definition/versions?flowCode=replaced")).json();
  expect(versions.data).toMatchObject([{ isCurrent: true }, { isDraft: 1 }]);
});

test("a field stays itself under a new key, for the backtest, the applicant and the comparison", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const formItems = [{ field: "field1", label: "Reason", type: "input", required: true }];
  await call(admin, "/workflow/formTemplate", { formName: "Reasons", formItems });
  const fields = await openFlow(admin, "rekeyed", [buyer, price, lines]);
  const formContent = { field1: 1, field2: 5000, lines: [{ n: 2 }] };
  const { instanceId } = await call(admin, "/workflow/instance/start", {
    flowCode: "rekeyed",
    title: "Old",
    formContent,
  });
  await call(admin, `/workflow/instance/withdraw/${instanceId}`, {});

  for (const [label, key] of Object.entries({ Buyer: "buyer", Price: "price" })) {
    await fields.getByRole("button", { name: new RegExp(`^${label}`) }).click();
    await field(fields, "Key").fill(key);
    await field(fields, "Key").press("Enter");
  }
  await button(field(fields, "Price").first(), "Move up").click();
  await fields.getByRole("button", { name: /^Lines/ }).click();
  await fields.getByRole("button", { name: /^Count/ }).click();
  await field(fields, "Maximum").fill("9");
  await button(admin, "Publish").click();
  await confirm(admin, "Cancel", (dialog) =>
    expect(dialog.getByRole("status").last()).toContainText("None of 1 would"),
  );

  await openTab(admin, "Field permissions");
  await choose(admin.getByRole("combobox", { name: "Applicant: Lines" }), "Read only");
  await openTab(admin, "Form");
  await choose(field(fields, "Add a template's fields"), "Reasons");
  await publish(admin);
  await expect(admin.getByText("v2 · Current")).toBeVisible();

  const applicant = await visit("demo.employee", "/new/rekeyed");
  await expect(field(applicant, "Reason")).toBeEditable();
  await expect(field(applicant, "Count")).toBeHidden();

  await button(admin, "Versions").click();
  await expect(region(admin, "Fields").getByRole("listitem")).toHaveText([
    /Price\s*Key: field2 → price$/,
    /Buyer\s*Key: field1 → buyer$/,
    /Lines: Count\s*Maximum: — → 9$/,
    /Added Reason$/,
  ]);
  await expect(region(admin, "Basics")).toContainText("Order of the fields: Buyer, Price, Lines → Price, Buyer, Lines");
  await expect(region(admin, "Basics")).toContainText("Editable: Price, Buyer, Reason");
  await expect(region(admin, "Nodes")).toBeHidden();
  await expect(node(admin, "Buying")).toContainText(/: Buyer$/);
});
