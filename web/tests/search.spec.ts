import type { Page } from "@playwright/test";
import { button, choose, confirm, expect, expectUsable, field, link, phone, publish, test } from "./app";

async function post(page: Page, path: string, data: object) {
  const reply = await page.request.post(`/workflow/${path}`, { data });
  expect(reply.ok(), await reply.text()).toBe(true);
  return (await reply.json()).data;
}

test("a list is searched and filtered by fields, shows the flow's summary, and keeps a view", async ({ visit }) => {
  const admin = await visit("admin", "/todo");
  const { flowId } = await post(admin, "definition", {
    flowCode: "reagents",
    flowName: "Reagents",
    isDraft: 1,
    numberFormat: "RG-{00}",
    formItems: [
      { field: "cost", label: "Cost", type: "number" },
      { field: "vendor", label: "Vendor", type: "input" },
    ],
    nodes: [{ nodeId: -1, nodeName: "Buyer", nodeType: 1, approverId: "1" }],
  });
  await admin.goto(`/admin/flows/${flowId}?tab=settings`);
  for (const name of ["Vendor", "Cost"]) await choose(field(admin, "Fields beside the title"), name);
  await publish(admin);
  await expect(admin.getByText("v1 · Current")).toBeVisible();
  const orders = { Acetone: { vendor: "上海鑫源公司", cost: 900 }, Xenon: { vendor: "Rare Gases", cost: 12000 } };
  for (const [title, formContent] of Object.entries(orders))
    await post(admin, "instance/start", { flowCode: "reagents", title, formContent });

  const rows = admin.locator(".entry");
  await admin.goto("/todo");
  await field(admin, "Search").fill("鑫源");
  await expect(rows).toHaveText([/RG-01 Acetone\s*Vendor 上海鑫源公司\s*Cost 900/]);
  await field(admin, "Search").clear();
  await expect(link(admin, "RG-02 Xenon")).toBeVisible();

  await button(admin, "Filter by fields").click();
  await confirm(admin, "Apply", async (dialog) => {
    await choose(field(dialog, "Flow"), "Reagents");
    await button(dialog, "Add a condition").click();
    await button(dialog, "Apply").click();
    await expect(dialog.getByText("Give each condition a field and a value.")).toBeVisible();
    await field(dialog, "Value").fill("9,000");
    await expectUsable(admin);
  });
  await expect(rows).toHaveText([/Xenon/]);
  await admin.reload();
  await expect(admin.locator(".applied")).toHaveText(/^Cost .+ 9,?000$/);
  await button(admin, "Save view").click();
  await confirm(admin, "Save", (dialog) => field(dialog, "Name").fill("Costly"));
  await button(admin, "Remove the filter by fields").click();
  await expect(rows).toHaveCount(2);

  const elsewhere = await visit("admin", "/todo", { ...phone, locale: "zh-CN" });
  await button(elsewhere, "筛选").click();
  await choose(field(elsewhere, "我的视图"), "Costly");
  await expect(elsewhere.locator(".entry")).toHaveText([/Xenon/]);
  await expectUsable(elsewhere);
  await button(elsewhere, "删除视图").click();
  await expect(field(elsewhere, "我的视图")).toBeHidden();

  await admin.goto("/messages");
  await expect(rows.filter({ hasText: "Xenon" })).toContainText("Vendor Rare Gases");
  await admin.goto("/admin/requests?q=gases");
  await expect(admin.getByRole("row").filter({ hasText: "Cost" })).toHaveText([/Xenon/]);
  await admin.goto("/my?where=nonsense");
  await expect(admin.getByRole("alert")).toContainText("The filter by fields cannot be used");
  await button(admin, "Remove the filter by fields").click();
  await expect(link(admin, "RG-02 Xenon")).toBeVisible();
});
