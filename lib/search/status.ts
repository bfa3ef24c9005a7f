import { z } from "zod";
import { embeddingBacklog } from "#db/search/embeddings";
import { readSettings } from "#db/settings";
import { downloadObstacle, downloadUnderway } from "#lib/models/local/download";
import { isDownloaded } from "#lib/models/local/local-model";
import { encoderFor } from "./encoders";

export type SearchStatus = {
  state: "ready" | "downloading" | "embedding" | "words-only";
  /** A sentence or two for people. Null when ready. */
  message: string | null;
  /** Passages that are found by their words alone for now. */
  pending: number;
};

/** What went wrong when the worker last ran an encoder, which the web server cannot see for itself. */
export const encoderFaultSchema = z.object({ warning: z.string().nullable().default(null) });

/** For all collections, unless some are named. */
export async function searchStatus(collectionIds?: string[]): Promise<SearchStatus> {
  const backlogs = (await embeddingBacklog()).filter(
    ({ collectionId }) => collectionIds?.includes(collectionId) ?? true,
  );
  const pending = backlogs.reduce((sum, { passages }) => sum + passages, 0);
  if (!pending) return { state: "ready", message: null, pending };
  const missing = backlogs.map(({ language }) => encoderFor(language)).find((encoder) => !isDownloaded(encoder));
  if (missing) {
    const obstacle = downloadObstacle(missing.repository);
    if (obstacle) return { state: "words-only", message: `Search works on words alone. ${obstacle}`, pending };
    const progress = downloadUnderway(missing.repository, missing.file);
    const amount = progress?.total
      ? `: ${Math.round(progress.received / 1e6)} of ${Math.round(progress.total / 1e6)} MB`
      : "";
    return {
      state: "downloading",
      message: `Downloading the search model${amount}. Search works on words meanwhile.`,
      pending,
    };
  }
  const { warning } = await readSettings("encoder-fault", encoderFaultSchema);
  if (warning) return { state: "words-only", message: warning, pending };
  const left = pending === 1 ? "1 passage is" : `${pending.toLocaleString("en")} passages are`;
  return {
    state: "embedding",
    message: `${left} still being prepared for search by meaning. Search by words finds them already.`,
    pending,
  };
}
