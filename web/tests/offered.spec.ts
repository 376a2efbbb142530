import { button, choose, expect, expectUsable, field, link, region, test } from "./app";
import { call, row, setUp, submitted } from "./filling";

test("a form starts with its defaults, searches the server for options, and links a request", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  const { userId, nickName } = (await call(admin, "/getInfo")).user;
  const text = (field: string) => ({ field, label: field, type: "input" });
  const rows = Array.from({ length: 60 }, (_, n) => ({ code: `V${n}`, name: `Vendor ${n}`, terms: `Net ${n}` }));
  const columns = ["code", "name", "terms"].map(text);
  await call(admin, "/workflow/datatable", { code: "offered", name: "Offered vendors", columns, rows });
  const optionsFrom = { table: "offered", value: "code", label: "name" };
  const lookup = { table: "offered", take: "terms", where: [{ column: "code", op: 5, field: "vendor" }] };
  const quantity = { field: "qty", label: "Quantity", type: "number", default: 1 };
  const { flowId } = await setUp(admin, "invoiced", [
    { field: "kind", label: "Kind", type: "radio", options: [{ value: "g", label: "Goods" }], default: "g" },
    { ...text("note"), label: "Note", default: "None" },
    { field: "vendor", label: "Vendor", type: "select", optionsFrom },
    { ...text("terms"), label: "Terms", lookup },
    { ...text("invoice"), label: "Invoice", pattern: "INV-\\d+", uniqueBy: ["vendor"] },
    { field: "buyer", label: "Buyer", type: "user", userScope: { userIds: [userId] } },
    { field: "order", label: "Order", type: "request", max: 1 },
    { field: "lines", label: "Lines", type: "table", columns: [quantity] },
  ]);
  const page = await visit("invoiced", "/new/invoiced");
  const earlier = { flowId, title: "The first", formContent: { vendor: "V57", invoice: "INV-1" } };
  const { instanceId } = await call(page, "/workflow/instance/start", earlier);

  await expect(page.getByRole("radio", { name: "Goods" })).toBeChecked();
  await expect(field(page, "Note")).toHaveValue("None");
  await field(page, "Note").clear();
  await button(page, "Add a row").click();
  await expect(field(row(page, 2), "Quantity")).toHaveValue("1");
  await field(row(page, 1), "Quantity").fill("5");
  await field(page, "Vendor").click();
  await expect(page.getByText("50 of 60")).toBeVisible();
  await field(page, "Vendor").fill("dor 57");
  await page.getByRole("option", { name: "Vendor 57" }).click();
  await expect(field(page, "Terms")).toHaveText("Net 57");
  await choose(field(page, "Buyer"), nickName);
  await choose(field(page, "Order"), "The first");

  await field(page, "Invoice").fill("1");
  await expect(field(page, "Invoice")).toHaveAttribute("aria-invalid", "true");
  await field(page, "Invoice").fill("INV-1");
  const refusal = page.waitForResponse("**/instance/start");
  await button(page, "Submit").click();
  expect((await refusal).status()).toBe(409);
  await expect(field(page, "Invoice")).toBeFocused();
  await field(page, "Invoice").fill("INV-2");
  await page.reload();
  await expect(page.getByRole("main")).toContainText(/Vendor 57.*Net 57.*The first/);
  await expectUsable(page);

  const { formContent } = await submitted(page);
  expect(formContent).toMatchObject({
    kind: "g",
    buyer: [userId],
    order: [instanceId],
    lines: [{ qty: 5 }, { qty: 1 }],
  });
  expect(formContent.note).toBeUndefined();
  await expect(region(page, "Details")).toContainText(/Goods.*Vendor 57.*The first In progress/);
  await expect(region(page, "Timeline")).toContainText(/Terms was taken from row 58 .* revision 1/);
  await link(region(page, "Related requests"), "The first").click();
  await expect(region(page, "Related requests")).toContainText(/invoiced for Test invoiced.*Names this request/);
  await expectUsable(page);
});
