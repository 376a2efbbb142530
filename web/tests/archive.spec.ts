import { button, expect, expectUsable, field, publish, region, saved, test } from "./app";
import { call } from "./filling";

test("a format is tried in the designer, and its number then heads the request and names its PDF", async ({
  visit,
}) => {
  const page = await visit("admin", "/admin/flows");
  const nodes = [{ nodeId: -1, nodeName: "Buyer", nodeType: 1, approverId: "1", emptyApproverStrategy: 2 }];
  const { flowId } = await call(page, "/workflow/definition", { flowCode: "numbered", flowName: "Numbered", nodes });
  await page.goto(`/admin/flows/${flowId}`);
  await page.getByRole("tab", { name: "Basics" }).click();
  const numbering = region(page, "Request numbers");
  await button(numbering, "Start from PO-{yyyy}-{00000}").click();
  await expect(numbering.getByRole("status")).toHaveText(/The next request gets PO-\d{4}-\d{5}$/);
  await field(numbering, "Number format").fill("档-{year}-{000}");
  await expect(numbering.getByRole("alert")).toContainText('"{year}" is not known');
  await expect(numbering.getByRole("status")).toBeEmpty();
  await field(numbering, "Number format").fill("档-{000}");
  await expect(numbering.getByRole("status")).toHaveText("The next request gets 档-001");
  await expectUsable(page);
  await publish(page);
  await expect(page.getByText("v2 · Current")).toBeVisible();

  const { instanceId } = await call(page, "/workflow/instance/start", { flowCode: "numbered", title: "Paper" });
  await page.goto(`/requests/${instanceId}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("档-001 Paper");
  const download = page.waitForEvent("download");
  expect(String(await saved(button(page, "PDF")))).toMatch(/^%PDF-/);
  expect((await download).suggestedFilename()).toBe("档-001.pdf");
  await button(page, "Print").click();
  await expect(page).toHaveURL(/print$/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("档-001 Paper");
});
