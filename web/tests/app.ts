import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { password } from "./server";

export { expect };

export const phone = { viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true };

type Visit = (userName: string, path: string, options?: BrowserContextOptions) => Promise<Page>;

export async function logIn(page: Page, userName: string, secret = password) {
  await page.locator("[autocomplete=username]").fill(userName);
  await page.locator("[autocomplete=current-password]").fill(secret);
  await page.keyboard.press("Enter");
}

/** visit opens a link in a person's own browser and logs in. A script error, a breach of the policy or a call to another site fails the test. */
export const test = base.extend<{ visit: Visit }>({
  visit: async ({ browser, baseURL }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (userName, path, options) => {
      const context = await browser.newContext({ baseURL, ...options });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
      page.on(
        "request",
        (request) =>
          /^https?:/.test(request.url()) && !request.url().startsWith(`${baseURL}/`) && faults.push(request.url()),
      );
      await page.goto(path);
      await logIn(page, userName);
      await expect(page.getByRole("banner")).toBeVisible();
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });
export const link = (scope: Scope, name: string) => scope.getByRole("link", { name, exact: true });
export const field = (scope: Scope, name: string) => scope.getByLabel(name, { exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const node = (page: Page, name: string) =>
  page.locator(".react-flow__node", { has: page.locator("strong").getByText(name, { exact: true }) });

/** Picks an option of a select, and waits for its list to close. */
export async function choose(select: Locator, option: string) {
  const page = select.page();
  await select.click();
  const list = page.locator(`[id="${await select.getAttribute("aria-controls")}"]`);
  await list.getByRole("option").filter({ hasText: option }).first().click();
  // A select ignores a blur until a message that it posted at the click has arrived. This one queues behind that.
  await page.evaluate(
    () =>
      new Promise<void>((arrived) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => arrived();
        port2.postMessage(null);
      }),
  );
  await select.blur();
  await expect(list).toBeHidden();
}

/** Fills in the dialog that is open, sends it, and waits until the server has accepted it. */
export async function confirm(page: Page, name: string, fill?: (dialog: Locator) => Promise<unknown>) {
  const dialog = page.getByRole("dialog");
  await fill?.(dialog);
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

export async function publish(page: Page) {
  await button(page, "Publish").click();
  await confirm(page, "Publish");
}

/** Takes an action on the request that is open. */
export async function act(page: Page, name: string, fill?: (dialog: Locator) => Promise<unknown>) {
  await button(page.getByRole("toolbar"), name).click();
  await confirm(page, name, fill);
}

export async function open(page: Page, name: string) {
  await link(page.getByRole("navigation"), name).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
}

/** Opens a page of the menu, and adds a thing through its dialog. */
export async function add(
  page: Page,
  menu: string,
  opener: string,
  texts: Record<string, string>,
  choices: Record<string, string> = {},
) {
  await open(page, menu);
  await button(page, opener).click();
  await confirm(page, "Save", async (dialog) => {
    for (const [name, text] of Object.entries(texts)) await field(dialog, name).fill(text);
    for (const [name, option] of Object.entries(choices)) await choose(field(dialog, name), option);
  });
}

export async function pickFile(opener: Locator, name: string, content: string | Buffer) {
  const [chooser] = await Promise.all([opener.page().waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

/** Imports a definition as the API takes it into the designer, which warns of its ids. */
export async function importJson(page: Page, content: unknown) {
  await pickFile(button(page, "Import YAML or JSON"), "flow.json", JSON.stringify(content));
  const warning = page.getByRole("dialog").filter({ hasText: "those ids mean others here" });
  await button(warning, "OK").click();
  await expect(warning).toBeHidden();
}

/** The file that a button downloads. */
export async function saved(opener: Locator): Promise<Buffer> {
  const [download] = await Promise.all([opener.page().waitForEvent("download"), opener.click()]);
  return readFile(await download.path());
}

export const expectStatus = (page: Page, status: string) =>
  expect(page.locator("main header .pill").first()).toHaveText(status);

/** Checks a page that has finished loading: nothing serious for axe, and nothing wider than the screen. */
export async function expectUsable(page: Page) {
  await expect(page.locator("[aria-busy=true], .ant-message-notice")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      page.url(),
    )
    .toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth), page.url())
    .toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}

/** A PNG of one pixel. */
export const picture = {
  name: "quote.png",
  mimeType: "image/png",
  buffer: Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
};
