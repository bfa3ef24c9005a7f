import { join } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { storeDocuments } from "#db/library/document-versions";
import { messageOf } from "#lib/domain/problem";
import { textBlock } from "#lib/library/block";
import { documentContent } from "#lib/library/document-content";
import { downloadModel, type LocalModel } from "#lib/models/local/local-model";

/** Stores a document for each title, which is also its origin. A line that starts with `## ` is a heading. */
export async function shelve(texts: Record<string, string>, collection = "handbook"): Promise<string> {
  const { id: collectionId } = await ensureCollection(collection);
  const blockOf = (line: string) =>
    line.startsWith("## ") ? textBlock("heading", line.slice(3), 2) : textBlock("prose", line);
  const contents = Object.entries(texts).map(([title, text]) =>
    documentContent({ title, blocks: text.split("\n").map(blockOf) }, title),
  );
  await storeDocuments(contents, { collectionId, source: "library", folder: "shelf", file: null, replace: true });
  return collectionId;
}

/** The tests of this suite run as on a machine that has no models and may download none. */
export function withoutModels(): void {
  beforeEach(() => {
    vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
    vi.stubEnv("HF_HUB_OFFLINE", "1");
  });
  afterEach(() => void vi.unstubAllEnvs());
}

/** Why the model cannot be downloaded, or null. A model that is here but broken must fail its tests. */
export async function whyNotDownloaded(download: Promise<unknown>): Promise<string | null> {
  const why = await download.then(() => null, messageOf);
  if (why && !/could not be downloaded|forbids downloads|none is downloaded/.test(why)) throw new Error(why);
  return why;
}

/** The tests of this suite skip, and the summary says why, if the model cannot be downloaded. */
export function withModel(model: LocalModel): void {
  beforeEach(async ({ skip }) => {
    const why = await whyNotDownloaded(downloadModel(model));
    if (why) skip(why);
  }, 900_000);
}
