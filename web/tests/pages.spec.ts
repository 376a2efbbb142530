import { expect, expectUsable, phone, test } from "./app";

const looks = {
  "in English": {
    paths: [
      "/todo",
      "/new",
      "/my",
      "/dashboard",
      "/admin/flows",
      "/admin/requests",
      "/admin/users",
      "/admin/api",
      "/admin/keys",
      "/away",
    ],
    options: {},
  },
  "in Chinese, dark, on a phone": {
    paths: [
      "/records",
      "/new/expense",
      "/requests/2",
      "/admin/flows/1",
      "/admin/requests",
      "/admin/automations",
      "/admin/calendars",
      "/admin/handover?from=4",
    ],
    options: { ...phone, locale: "zh-CN", colorScheme: "dark" as const },
  },
};

for (const [name, { paths, options }] of Object.entries(looks)) {
  test(`the main pages are accessible ${name}`, async ({ visit }) => {
    const page = await visit("admin", "/todo", options);
    for (const path of paths) {
      await page.goto(path);
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
      await expectUsable(page);
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
    await page.context().clearCookies();
    await page.reload();
    await expect(page.locator("[autocomplete=username]")).toBeVisible();
    await expectUsable(page);
  });
}

test("a first visit to the inbox, with its login, loads under 400 KB of script", async ({ visit }) => {
  const page = await visit("demo.legal", "/todo");
  await expect(page.getByRole("link", { name: "Demo: support contract" })).toBeVisible();
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.endsWith(".js"))
      .map((entry) => (entry as PerformanceResourceTiming).encodedBodySize),
  );
  const bytes = scripts.reduce((sum, size) => sum + size, 0);
  console.log(`The inbox loaded ${bytes} bytes of script.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(400_000);
});
