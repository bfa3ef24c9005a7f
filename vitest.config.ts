import { defineConfig } from "vitest/config";
import { skipReporter } from "./e2e/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["{app,bin,components,db,e2e,lib}/**/*.test.{ts,tsx}"],
    reporters: ["default", skipReporter],
    // Most of these tests wait for other processes, so a core need not be kept free.
    maxWorkers: "100%",
    execArgv: ["--import", "./bin/resolve-drizzle.mjs"],
    setupFiles: ["e2e/unit-setup.ts"],
    // Generous, because these tests start real processes on whatever machine CI has.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
