import { expect, test } from "vitest";
import { contentOf } from "#e2e/fakes/reading";
import { changesBetween } from "./version-changes";

test("only the lines that differ are listed, word by word and under their heading", async () => {
  const before = await contentOf("a.md", "Hello.\n\n## Backups\nKept for 30 days.\n\nThey are free.\n\nAsk us.");
  const after = await contentOf(
    "a.md",
    "Hello.\n\n## Backups\nKept for 90 days.\n\nThey are free.\n\nAsk us.\n\nOr call.",
  );
  const shown = changesBetween(before.passages, after.passages)?.map(({ place, parts }) => [
    place,
    parts.map(({ value, added, removed }) => (added ? `[+${value}]` : removed ? `[-${value}]` : value)).join(""),
  ]);
  expect(shown).toEqual([
    ["Backups", "Kept for [-30][+90] days."],
    ["Backups", "[+Or call.]"],
  ]);
});
