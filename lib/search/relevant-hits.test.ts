import { expect, it } from "vitest";
import { shelve, withModel } from "#e2e/harness/shelf";
import { embedPending } from "./embed-pending";
import { ENGLISH } from "./encoders";
import { relevantHits } from "./relevant-hits";

withModel(ENGLISH);

it("finds nothing for nonsense, and still finds a lone word and other words", async () => {
  const id = await shelve({
    Refunds: "We refund the unused months of an annual plan.",
    Shutdown: "Set terminationGracePeriodSeconds to give a process time to stop.",
  });
  await embedPending();
  const found = async (query: string) =>
    (await relevantHits([id], query, 20)).map(({ passage }) => passage.document.origin);
  expect(await found("xqzzy flurble wibble")).toEqual([]);
  expect(await found("the emperor penguins")).toEqual([]);
  expect(await found("terminationGracePeriodSeconds")).toEqual(["Shutdown"]);
  expect(await found("Can I get my money back for a yearly subscription?")).toEqual(["Refunds"]);
});
