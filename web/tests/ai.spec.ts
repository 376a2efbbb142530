import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { act, button, confirm, expect, expectStatus, expectUsable, field, link, node, open, region, test } from "./app";

const prompts = process.env.TEST_PROMPTS ?? "";

function turnOff() {
  for (const name of readdirSync(prompts)) rmSync(join(prompts, name));
}

test.beforeEach(() => void execFileSync(process.env.COUNTERSIGN_BIN ?? "", ["prompts", prompts]));
test.afterEach(turnOff);

test("a sentence becomes a request, which is summarised, assessed and given an opinion", async ({ visit }) => {
  const applicant = await visit("demo.employee", "/new");
  await button(applicant, "Describe it").click();
  await field(applicant, "Description").fill("Something unspeakable");
  await button(applicant, "Continue").click();
  await expect(applicant.getByRole("dialog").getByRole("alert")).toBeVisible();
  await confirm(applicant, "Continue", (dialog) => field(dialog, "Description").fill("Two days off in June"));
  await expect(field(applicant, "Title")).toHaveValue("Two days by the sea");
  await expect(applicant.getByRole("main").getByRole("alert")).toContainText("Working days");
  await field(applicant, "Working days").fill("2");
  await button(applicant, "Submit").click();
  await expectStatus(applicant, "In progress");
  await expect(button(applicant, "Assess the risk")).toBeHidden();

  const manager = await visit("demo.manager", applicant.url());
  await button(manager, "Summarise").click();
  await button(manager, "Assess the risk").click();
  await expect(region(manager, "AI helper")).toContainText(/<b>Short<\/b> leave in June.*Low risk It is short/);
  await expectUsable(manager);
  await act(manager, "Approve", async (dialog) => {
    await button(dialog, "Suggest an opinion").click();
    await expect(field(dialog, "Opinion")).toHaveValue("Enjoy the sea.");
  });

  // Summaries are written in the background, and send no news.
  const steps = region(manager, "Timeline").getByRole("listitem");
  await expect(async () => {
    await manager.reload();
    await expect(steps.first()).toBeVisible();
    expect(await steps.allTextContents()).toEqual([
      expect.stringMatching(/Submitted.*AI summaryA step was taken/),
      expect.stringMatching(/Enjoy the sea.*AI summaryA step was taken/),
      expect.stringContaining("Was copied"),
    ]);
  }).toPass();
  await manager.goto("/records?title=by the sea");
  await expect(manager.locator(".entry .pill", { hasText: "AI summary" })).toHaveCount(2);
  await expect(manager.locator(".entry .pill", { hasText: "Submitted" })).toHaveCount(1);

  // This one was submitted while there were no prompts.
  await manager.goto("/requests/1");
  await button(steps.first(), "Summarise this action").click();
  await expect(steps.first()).toContainText("A step was taken.");

  turnOff();
  await button(manager, "Summarise").click();
  await expect(region(manager, "AI helper").getByRole("alert")).toContainText("prompt");
  await manager.reload();
  await expect(steps.first()).toBeVisible();
  await expect(manager.getByRole("button", { name: "Summarise" })).toHaveCount(0);
});

test("a description becomes an unsaved flow, and a saved one gets advice", async ({ visit }) => {
  const page = await visit("admin", "/admin/flows");
  await button(page, "Draft with AI").click();
  await confirm(page, "Continue", (dialog) =>
    field(dialog, "Description").fill("Trips go to the boss and the travel agents"),
  );
  await expect(node(page, "Their boss")).toBeVisible();
  await expect(page.getByText("Unsaved", { exact: true })).toBeVisible();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Travel agents");
  const listed = await page.request.get("/api/workflows/definitions/all");
  expect(await listed.text()).toMatch(/^(?!.*"travel").*"leave"/);

  await page.getByRole("tab", { name: "Basics" }).click();
  await expect(region(page, "Rules for every step")).toContainText(/Never.*Wait for an administrator/);
  await page.getByRole("tab", { name: "Check" }).click();
  await expect(button(page, "Ask for advice")).toBeDisabled();
  await button(page, "Save draft").click();
  await button(page, "Ask for advice").click();
  await expect(region(page, "AI helper")).toContainText("Give each step a deadline.");
  await open(page, "Flows");
  await expect(link(page, "Travel")).toBeVisible();
});

test("a filled form leaves an unsent draft alone, and a cancelled one the page", async ({ visit }) => {
  const page = await visit("demo.employee", "/new");
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/ai/match-fill", (route) => released.then(() => route.continue()));
  await button(page, "Describe it").click();
  await field(page, "Description").fill("Two days off in June");
  await button(page, "Continue").click();
  await confirm(page, "Cancel");
  await page.locator('a[href="/new/leave"]').click();
  await field(page, "Title").fill("My own words");
  const reply = page.waitForResponse("**/ai/match-fill");
  release();
  await (await reply).finished();
  await field(page, "Reason").pressSequentially("Typed on", { delay: 50 });
  await expect(field(page, "Title")).toHaveValue("My own words");
  await expect(page.getByText("Draft saved")).toBeVisible();

  await page.goto("/new");
  await button(page, "Describe it").click();
  await confirm(page, "Continue", (dialog) => field(dialog, "Description").fill("Two days off in June"));
  await field(page, "Working days").fill("2");
  await page.goto("/new");
  await page.getByRole("link", { name: "My own words" }).click();
  await expect(field(page, "Reason")).toHaveValue("Typed on");
});
