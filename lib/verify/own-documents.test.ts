import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { addFile } from "#lib/library/add-file";
import { verifyFiles } from "./verify-files";

const REFUNDS = `Annual plans are refunded in full within the first 30 days.

Monthly plans are never refunded, but they can be cancelled at any time.

A refund goes back to the card that paid, and takes up to five working days.`;
const SHORT = "Guests cannot export a project.";
const LIBRARY = {
  "b.md": `# Guests\n\n${SHORT}`,
  "refunds/index.md": `# Refunds\n\n${REFUNDS}`,
  "api/index.md": "# Overview\n\nEvery request needs a token.",
  "index.md": "Our office is in Ghent.",
};
const MORE = "\n\nPenguins weigh 40 kg.";

beforeEach(async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  const collectionId = (await ensureCollection("default")).id;
  for (const [origin, text] of Object.entries(LIBRARY))
    await addFile({ collectionId, origin, bytes: Buffer.from(text) });
  return () => vi.unstubAllEnvs();
});

async function verified(name, text, places = undefined) {
  const files = [{ name, places, load: async () => Buffer.from(text) }];
  const results = await Array.fromAsync(verifyFiles(files, await ensureCollection("default")));
  return {
    leftOut: results.flatMap(({ warning }) => /“(.*)”/.exec(warning)?.[1] ?? []),
    evidence: results.flatMap(({ sentence }) => sentence?.evidence.map(({ passage }) => passage.document.origin) ?? []),
  };
}

test.each([
  ["with one more line", "b.md", LIBRARY["b.md"] + MORE, "b.md"],
  [
    "from a folder further up, and mostly new",
    "docs/b.md",
    `${LIBRARY["b.md"] + MORE}\n\nSeals eat fish and squid all year round in the south.`,
    "b.md",
  ],
  ["under another title", "b.md", `# Visitors\n\n${SHORT}${MORE}`, "b.md"],
  ["without its name", "page.md", LIBRARY["b.md"] + MORE, "b.md"],
  ["without its folder", "index.md", LIBRARY["refunds/index.md"] + MORE, "refunds/index.md"],
  ["without name or title", "page.md", REFUNDS.replace("30", "60") + MORE, "refunds/index.md"],
  ["from a disk, after it was uploaded", "b.md", LIBRARY["b.md"] + MORE, "b.md", ["/docs/b.md"]],
])("a page sent %s is not its own evidence, and says so", async (_, name, text, own, places) => {
  const { leftOut, evidence } = await verified(name, text, places);
  expect(leftOut).toEqual([own]);
  expect(evidence).not.toContain(own);
});

test.each([
  ["another folder's index", "index.md", "# Overview\n\nA token is needed for each call.", "api/index.md"],
  ["an index without a title", "index.md", "Visit us in Ghent.", "index.md"],
  ["a quotation of a whole short source", "help.md", `# Help\n\n${SHORT}`, "b.md"],
  [
    "an article named after the source it cites",
    "guests.md",
    `# Guests\n\n${SHORT}[^1]\n\n[^1]: (b.md): “${SHORT}”`,
    "b.md",
  ],
])("%s is another page", async (_, name, text, source) => {
  expect(await verified(name, text)).toEqual({ leftOut: [], evidence: expect.arrayContaining([source]) });
});
