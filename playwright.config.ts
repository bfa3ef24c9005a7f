import { defineConfig } from "@playwright/test";
import { systemBrowser } from "./bin/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  forbidOnly: Boolean(process.env.CI),
  // Each test starts a server, a worker and the local models of its own, so more would only queue for the cores.
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: systemBrowser(), args: ["--disable-gpu"] },
  },
});
