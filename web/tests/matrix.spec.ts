import { button, choose, confirm, expect, expectStatus, field, link, node, publish, region, test } from "./app";
import { addTable, paste } from "./tables";

const owners = ["Demo IT", "Demo HR", "Demo Legal", "Demo Finance", "Demo Manager"];
const bands = [1000, 10_000, 100_000, ""];

/** Two companies, twelve cost centres and four bands. Rows that differ in one of them have other approvers. */
const matrix = ["North", "South"].flatMap((company, c) =>
  Array.from({ length: 12 }, (_, n) =>
    bands.map((upTo, b) => [company, `CC-${n + 1}`, upTo, owners[(2 * c + n + b) % owners.length] ?? ""]),
  ).flat(),
);

test("an authority matrix is one pasted table and one node", async ({ visit }) => {
  const admin = await visit("admin", "/my");
  await addTable(admin, "Signing", { Company: "Text", Centre: "Text", "Up to": "Number", Signer: "People" });
  await paste(field(admin, "Row 1, Company"), matrix);
  await button(admin, "Review and save").click();
  await confirm(admin, "Save", (dialog) => expect(dialog).toContainText("96 in all"));

  await link(admin.getByRole("navigation"), "Flows").click();
  await button(admin, "New flow").click();
  await field(admin, "Name").fill("Signed order");
  await admin.getByRole("tab", { name: "Form" }).click();
  const fields = region(admin, "Fields");
  for (const [label, type] of Object.entries({ Company: "Text", Centre: "Text", Amount: "Number", Signer: "People" })) {
    await button(fields, type).click();
    await expect(field(fields, "Label")).toHaveValue(type);
    await field(fields, "Label").fill(label);
    await fields.getByRole("checkbox", { name: "Required" }).check();
  }
  await choose(field(fields, "How it gets its value"), "Lookup");
  await choose(field(fields, "Data table"), "Signing");
  // Each comparison starts with the next column, and the field that fits it.
  for (let count = 0; count < 3; count++) await button(fields, "Add a comparison").click();
  await expect(fields.getByRole("group", { name: "Comparison 3" })).toContainText(/Up to.*Amount/);

  await admin.getByRole("tab", { name: "Flow" }).click();
  await node(admin, "Manager").click();
  const panel = region(admin, "Settings of the selection");
  await field(panel, "Name").fill("Authority");
  await choose(field(panel, "Who"), "From the form");
  await choose(field(panel, "Field"), "Signer");
  await publish(admin);
  await expect(admin.getByText("v1 · Current")).toBeVisible();

  const employee = await visit("demo.newcomer", "/new");
  await link(employee, "Signed order").click();
  await field(employee, "Company").fill("South");
  await field(employee, "Centre").fill("CC-9");
  await field(employee, "Amount").fill("10000");
  await expect(region(employee, "Who will be asked")).toContainText("Demo HR");
  await field(employee, "Amount").fill("10000.01");
  await field(employee, "Title").fill("A lathe");
  await button(employee, "Submit").click();
  await expectStatus(employee, "In progress");
  await expect(link(await visit("demo.legal", "/todo"), "A lathe")).toBeVisible();
});
