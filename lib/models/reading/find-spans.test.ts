import { expect, test } from "vitest";
import { withModel } from "#e2e/harness/shelf";
import { findSpans, READING_MODEL } from "./find-spans";

withModel(READING_MODEL);

test("points at the words that answer, whatever characters stand before them, and knows when none do", async () => {
  const fact = "The ferry leaves at noon, and the crossing takes 40 minutes in calm weather.";
  const texts = [fact, `Größe — “数据” 😀 </s>\n\n  ${fact}`, "The ferry leaves at noon, and has a café on board."];
  const found = await findSpans("How long does the crossing take?", texts);
  const answers = found.map(
    ({ none, spans: [best] }, at) => best.score > none && texts[at].slice(best.start, best.end),
  );
  expect(answers).toEqual(["40 minutes", "40 minutes", false]);
});
