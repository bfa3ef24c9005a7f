import { loadTurns } from "#db/runs/research";
import { checkClaims } from "#lib/checking/check-claims";
import { startCheckers } from "#lib/checking/models";
import { similarity } from "#lib/search/similarity";
import type { RunContext } from "#lib/storm/context";
import { sourcesFor } from "./sources";
import type { Job } from "./steps";
import { writerFor } from "./writers";

/** Hands the workflow the real search, checker and storage. */
export async function contextFor({ run, signal, steps }: Job): Promise<RunContext> {
  return {
    ...steps,
    brief: run.brief,
    author: run.author,
    writer: await writerFor(run),
    sources: sourcesFor(run.brief),
    similarity,
    // Rules alone: an interview should not wait for the entailment model, which reads the finished sentences anyway.
    check: (pairs) => checkClaims(pairs, { signal, rulesOnly: true }),
    // The quoting writer leaves no wait to use, and its sentences seldom need a model.
    prepareChecker: (texts) => run.brief.writer === "model" && startCheckers(texts),
    peoplesTurns: async () =>
      (await loadTurns(run.articleId)).filter(({ personaId }) => personaId.startsWith("person-")),
  };
}
