import type { Page } from "@playwright/test";
import { act, button, choose, confirm, expect, expectStatus, field, link, logIn, node, region, test } from "./app";
import { password } from "./server";

async function claim(page: Page, title: string) {
  await link(page, "New request").click();
  await page.getByRole("link", { name: "Expense claim" }).click();
  await field(page, "Title").fill(title);
  await field(page, "What for").fill(title);
  await field(page, "Amount").fill("30");
  await choose(field(page, "Category"), "Meals");
  await button(page, "Submit").click();
  await expectStatus(page, "In progress");
}

test("tasks arrive live, and are approved together, edited and handed on", async ({ visit }) => {
  const manager = await visit("demo.manager", "/todo?title=Lunch");
  const applicant = await visit("demo.employee", "/my");
  const unread = manager.locator(".side a[href='/todo'] .count");
  await expect(unread).toBeVisible();
  const before = Number.parseInt(await unread.innerText(), 10);
  await claim(applicant, "Lunch one");
  await claim(applicant, "Lunch two");
  await expect(unread).toHaveText(`${before + 2} unread`);
  await expect(link(manager, "Lunch two")).toBeVisible();
  await manager.getByRole("checkbox", { name: "Select all" }).check();
  await button(manager, "Approve selected (2)").click();
  await confirm(manager, "Approve");
  await expect(manager.getByText("Nothing matches")).toBeVisible();

  const finance = await visit("demo.finance", applicant.url());
  await field(finance, "Write a comment").fill("Which project?");
  await button(finance, "Comment").dblclick();
  await expect(region(finance, "Comments").getByRole("article")).toHaveCount(1);
  await act(finance, "Add approvers", (dialog) => choose(field(dialog, "People"), "Demo HR"));
  await act(finance, "Remove an approver", (dialog) => choose(field(dialog, "Person"), "Demo HR"));
  await field(finance, "Cost centre").fill("CC-7");
  await act(finance, "Approve");
  await expectStatus(finance, "Approved");
  await expect(region(finance, "Timeline")).toContainText("Cost centre: — → CC-7");

  await link(applicant, "My requests").click();
  await link(applicant.getByRole("listitem").filter({ hasText: "Lunch one" }), "Withdraw").click();
  await confirm(applicant, "Withdraw");
  await expectStatus(applicant, "Withdrawn");
});

test("a reply that is lost does not make an action count twice", async ({ visit }) => {
  const page = await visit("demo.hr", "/todo");
  await page.route(
    "**/instance/start",
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  const submitted = claim(page, "Only once");
  await expect(page.getByRole("alert")).toContainText("The server did not answer");
  await button(page, "Submit").click();
  await submitted;
  await link(page, "My requests").click();
  await expect(link(page, "Only once")).toHaveCount(1);
});

test("a member is kept out of administration, and changes their password", async ({ visit }) => {
  const page = await visit("demo.head", "/admin/users");
  await expect(page.getByRole("heading", { name: "You may not open this page" })).toBeVisible();
  await expect(link(page, "Users")).toBeHidden();
  expect(await page.evaluate(() => document.cookie)).toBe("");
  const pick = async (name: string) => {
    await page.getByRole("button", { name: "Account" }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  await pick("Change password");
  await confirm(page, "Save", async (dialog) => {
    await field(dialog, "Current password").fill(password);
    await field(dialog, "New password").fill("another-password");
    await field(dialog, "New password again").fill("another-password");
  });
  await Promise.all([page.waitForEvent("load"), pick("Log out")]);
  await logIn(page, "demo.head");
  await expect(page.getByRole("alert")).toContainText("wrong");
  await logIn(page, "demo.head", "another-password");
  await pick("中文");
  await expect(page.getByRole("heading", { name: "待我审批" })).toBeVisible();
});

test("a task is handed on, and an administrator steps in", async ({ visit }) => {
  const applicant = await visit("demo.employee", "/my");
  await claim(applicant, "Taxi");
  await act(applicant, "Urge");
  await expect(button(applicant, "Urge")).toBeHidden();
  const manager = await visit("demo.manager", applicant.url());
  await act(manager, "Delegate", (dialog) => choose(field(dialog, "Person"), "Demo HR"));
  await expect(region(manager, "Timeline")).toContainText("Demo Manager (or Demo HR)");
  await act(manager, "Transfer", (dialog) => choose(field(dialog, "Person"), "Demo Legal"));
  await expect(button(manager, "Approve")).toBeHidden();

  const admin = await visit("admin", applicant.url());
  await act(admin, "Suspend");
  await expectStatus(admin, "Suspended");
  await act(admin, "Reassign", (dialog) => choose(field(dialog, "Person"), "Demo Finance"));
  await act(admin, "Resume");
  await expect(node(admin, "Manager")).toContainText("Demo Finance");
  await act(admin, "Terminate");
  await expectStatus(admin, "Terminated");
});
