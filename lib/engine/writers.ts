import type { Run } from "#lib/domain/run/run";
import { rateAnswers } from "#lib/search/rate-answers";
import { searchLibrary } from "#lib/search/search";
import { similarity } from "#lib/search/similarity";
import { quotingWriter } from "#lib/storm/writers/quoting/quoting-writer";
import type { Writer } from "#lib/storm/writers/writer";
import { sourcesFor } from "./sources";

/** The writer that the run's brief names. A failing model is never replaced by the quoting writer. */
export async function writerFor(run: Pick<Run, "id" | "brief" | "createdAt">): Promise<Writer> {
  if (run.brief.writer === "model") return (await import("./model-writer")).modelWriterFor(run);
  const { brief } = run;
  const { collectionIds, leaveOut } = brief;
  const search = (query: string, topK: number) => searchLibrary({ collectionIds, leaveOut, query, topK, mode: "best" });
  return quotingWriter({
    brief,
    sources: sourcesFor(brief),
    similarity,
    search,
    rate: (step, question, passages) => rateAnswers({ ...step, collectionIds, question, passages }),
  });
}
