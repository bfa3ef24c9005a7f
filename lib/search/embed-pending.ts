import { createHash } from "node:crypto";
import {
  type Backlog,
  embeddingBacklog,
  knownEmbeddingKeys,
  rowsWithoutEmbedding,
  saveEmbeddings,
} from "#db/search/embeddings";
import { searchTextsOf } from "#db/search/search-lookup";
import { isProblem } from "#lib/domain/problem";
import { downloadModel, runModel } from "#lib/models/local/local-model";
import { hasQueue } from "#lib/models/queue/address";
import { inFlight } from "#lib/processes/in-flight";
import { type Encoder, encoderFor } from "./encoders";
import { pack } from "./vectors";

const BATCH = 32;
/** One batch is embedded while another is read or stored. A node holds several, so with fewer some nodes would get none. */
const batchesAtOnce = () => (hasQueue() ? 8 : 2);
const ROWS_A_ROUND = 128 * BATCH;

/** `download` counts bytes, and `embed` passages. */
export type EmbedProgress = { stage: "download" | "embed"; done: number; total: number; message: string };

export type EmbedOptions = {
  signal?: AbortSignal;
  onProgress?: (progress: EmbedProgress) => void;
  /** Without it, all. */
  collectionIds?: string[];
  /** The worker starts from the other end, so that it shares the work with a command instead of repeating it. */
  lastFirst?: boolean;
};

async function embedRows(encoder: Encoder, rows: number[]): Promise<number> {
  const entries = Array.from(await searchTextsOf(rows), ([row, text]) => ({
    row,
    text,
    key: createHash("sha256").update(`${encoder.repository}\n${text}`).digest("base64url").slice(0, 22),
  }));
  const known = await knownEmbeddingKeys(entries.map(({ key }) => key));
  const fresh = entries.filter(({ key }) => !known.has(key));
  const vectors = (
    await runModel(
      encoder,
      fresh.map(({ text }) => text),
      { background: true },
    )
  ).map(pack);
  await saveEmbeddings(
    encoder.repository,
    entries.map((entry) => ({ ...entry, vector: vectors[fresh.indexOf(entry)] })),
  );
  return rows.length;
}

/**
 * Embeds every passage that has no vector yet, until done or aborted. `warning` says why some will be found by their
 * words alone.
 */
export async function embedPending({
  signal,
  onProgress,
  collectionIds,
  lastFirst = false,
}: EmbedOptions = {}): Promise<{ embedded: number; warning: string | null }> {
  const backlogs = (await embeddingBacklog()).filter(
    ({ collectionId }) => collectionIds?.includes(collectionId) ?? true,
  );
  const total = backlogs.reduce((sum, { passages }) => sum + passages, 0);
  let embedded = 0;
  let warning: string | null = null;

  async function clear(backlog: Backlog): Promise<void> {
    const encoder = encoderFor(backlog.language);
    await downloadModel(encoder, {
      signal,
      onProgress: ({ received, total }) =>
        onProgress?.({
          stage: "download",
          done: received,
          total,
          message: `Downloading ${encoder.repository}: ${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`,
        }),
    });
    while (!signal?.aborted) {
      const rows = await rowsWithoutEmbedding(backlog, ROWS_A_ROUND, lastFirst);
      if (!rows.length) return;
      const batches = Array.from({ length: Math.ceil(rows.length / BATCH) }, (_, at) =>
        rows.slice(at * BATCH, (at + 1) * BATCH),
      );
      const embed = async (batch: number[]) => (signal?.aborted ? 0 : embedRows(encoder, batch));
      for await (const count of inFlight(batches, embed, batchesAtOnce())) {
        if (!count) return;
        embedded += count;
        const all = Math.max(total, embedded);
        onProgress?.({
          stage: "embed",
          done: embedded,
          total: all,
          message: `Embedding passages: ${embedded} of ${all}`,
        });
      }
    }
  }

  // The smallest first, so that a few new pages do not wait for a whole archive.
  for (const backlog of backlogs.sort((a, b) => a.passages - b.passages)) {
    try {
      await clear(backlog);
    } catch (error) {
      if (signal?.aborted) break;
      if (!isProblem(error, "unavailable")) throw error;
      warning = `Search works on words alone. ${error.message}`;
    }
  }
  return { embedded, warning };
}
