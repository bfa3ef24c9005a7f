import { defineConfig } from "@playwright/test";
import config from "../../playwright.config";

// Not part of `npm test`: each route installs every dependency afresh.
export default defineConfig(config, {
  testDir: ".",
  testMatch: "install.ts",
  outputDir: "../../test-results/package",
  timeout: 30 * 60_000,
});
