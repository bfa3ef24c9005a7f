import { storeFinishedRun } from "#db/runs/runs";
import { type Answerer, answerQuestion } from "#lib/ask/answer-question";
import { checkClaims } from "#lib/checking/check-claims";
import type { Answer, AnswerProgress } from "#lib/domain/ask/answer";
import { BRIEF_LIMITS, type Brief, briefSchema } from "#lib/domain/run/brief";
import type { Run } from "#lib/domain/run/run";
import { sourcesFor } from "./sources";
import { writerFor } from "./writers";

/** The expert for a brief's collections and writer. A model's calls go into the run's ledger, under the brief's cap. */
export async function answererFor(
  run: Pick<Run, "id" | "brief" | "createdAt">,
  signal: AbortSignal,
): Promise<Answerer> {
  const { brief } = run;
  return {
    about: { writer: brief.writer, runId: brief.writer === "model" ? run.id : null },
    writer: await writerFor(run),
    sources: sourcesFor(brief),
    check: (pairs) => checkClaims(pairs, { signal, rulesOnly: true }),
  };
}

type Request = Pick<Brief, "collectionIds" | "writer" | "spendingCap"> & {
  question: string;
  author: string;
  signal?: AbortSignal;
  onProgress?: (progress: AnswerProgress) => void;
};

/** Answers in this process, since a person is waiting. Only a language model needs a run, to hold its ledger. */
export async function askLibrary({ question, author, onProgress, ...request }: Request): Promise<Answer> {
  const { signal = new AbortController().signal, ...choices } = request;
  const brief = briefSchema.parse({ ...choices, topic: question.slice(0, BRIEF_LIMITS.topic).toWellFormed() });
  const run =
    brief.writer === "model"
      ? await storeFinishedRun({ task: { kind: "answer" }, brief, author }, [])
      : { id: "", brief, createdAt: Date.now() };
  const step = {
    key: "answer",
    signal,
    showText: (draft: string) => onProgress?.({ draft }),
    showNote: (note: string | null) => note && onProgress?.({ note }),
    warn() {},
  };
  return answerQuestion(await answererFor(run, signal), step, question);
}
