import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = process.env.PATH?.split(delimiter) ?? [];
const installed = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/server.ts",
  // The tests share one server, and a second browser would only slow the first on two cores.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    // Workers read this file again, after the server has started.
    baseURL: process.env.COUNTERSIGN_URL,
    actionTimeout: 20_000,
    viewport: { width: 1366, height: 900 },
    locale: "en-GB",
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? installed.find(existsSync),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
