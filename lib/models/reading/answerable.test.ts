import { expect, test } from "vitest";
import { withModel } from "#e2e/harness/shelf";
import { ANSWERABILITY_MODEL, answerability } from "./answerable";

withModel(ANSWERABILITY_MODEL);

test("tells a text that answers from one on the same subject, even if it runs on for pages", async () => {
  const fact = "The ferry leaves at noon, and the crossing takes 40 minutes in calm weather.";
  const texts = [fact, `${fact} ${"Gulls follow the boat. ".repeat(500)}`, "The ferry has a café on board."];
  const odds = await answerability("How long does the crossing take?", texts);
  expect(odds.map((logit) => logit > 0)).toEqual([true, true, false]);
});
