import type { Reporter } from "vitest/node";

/** Ends the summary with why tests were skipped, so that a missing model is not taken for a pass. */
export const skipReporter: Reporter = {
  onTestRunEnd(modules) {
    const results = modules.flatMap(({ children }) => [...children.allTests()].map((test) => test.result()));
    const notes = results.flatMap((result) => (result.state === "skipped" && result.note) || []);
    for (const [note, tests] of Map.groupBy(notes, String)) console.warn(`Skipped ${tests.length}: ${note}`);
  },
};
