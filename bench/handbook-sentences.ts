import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { closeDatabase } from "#db/client";
import { ensureCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import { passagesOfDocument } from "#db/library/passages";
import { newId } from "#lib/domain/ids";
import type { Evidence } from "#lib/domain/run/research";
import { addPaths } from "#lib/library/add-paths";

export const SAMPLE = join(import.meta.dirname, "../samples/larkspur");

/** Adds a handbook to a data folder that lasts as long as this process, and gives each of its sentences as a fact. */
export async function handbookSentences(folder: string): Promise<{ collectionId: string; evidence: Evidence[] }> {
  const data = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
  process.env.STORMDESK_DATA = data;
  process.once("exit", () => {
    closeDatabase();
    rmSync(data, { recursive: true, force: true });
  });
  await addPaths([folder], { collection: "handbook" });
  const { id: collectionId } = await ensureCollection("handbook");
  const documents = (await holdingsOf(collectionId)).sort((one, other) => one.origin.localeCompare(other.origin));
  const passages = (await Promise.all(documents.map(({ id }) => passagesOfDocument(id)))).flat();
  const evidence = passages.flatMap((passage) =>
    passage.units
      .filter(({ kind }) => kind === "prose" || kind === "item")
      .map(({ start, end }) => {
        const quote = passage.text.slice(start, end);
        return {
          passage,
          fact: { id: newId(), questionId: "q", passageId: passage.id, statement: quote, quote, start, end },
        };
      }),
  );
  return { collectionId, evidence };
}

export type Rewording = { sentence: string; source: Evidence };

/** The model-written rewordings of the sample handbook, each with the sentence that it was made from. */
export function rewordings(kind: "faithful" | "distorted", evidence: Evidence[]): Rewording[] {
  const cases: Record<typeof kind, { sourceStartsWith: string; sentence: string }[]> = JSON.parse(
    readFileSync(join(import.meta.dirname, "checker-cases.json"), "utf8"),
  );
  return cases[kind].map(({ sourceStartsWith, sentence }) => {
    const source = evidence.find(({ fact }) => fact.quote.startsWith(sourceStartsWith));
    if (!source) throw new Error(`No sentence of the sample starts with “${sourceStartsWith}”.`);
    return { sentence, source };
  });
}
