import type { DownloadOptions } from "../local/download";
import { type LocalModel, runModel } from "../local/local-model";

/** Tuned on instructions, so it follows a customer's wording and a yes-or-no question better than the reading model. */
export const ANSWERABILITY_MODEL: LocalModel = {
  repository: "google/flan-t5-base",
  file: "model.safetensors",
  maxTokens: 512,
  output: "logits",
  // The first piece of "unanswerable".
  firstToken: 73,
};

/** In characters. The question comes last, so it is what a longer prompt would lose. */
export const LONGEST = { text: 1000, question: 400 };
const LEAST_PROBABILITY = 1e-7;

/** For each text, the log odds that it answers the question. Throws an `unavailable` problem without the model. */
export async function answerability(question: string, texts: string[], options?: DownloadOptions): Promise<number[]> {
  const task = `Please answer a question about this article. If the question is unanswerable, say "unanswerable".`;
  const prompts = texts.map((text) =>
    `${text.slice(0, LONGEST.text)} ${task} ${question.slice(-LONGEST.question)}`.replace(/\s+/g, " ").toWellFormed(),
  );
  const outputs = await runModel(ANSWERABILITY_MODEL, prompts, options);
  return outputs.map(([refuses = 0]) => Math.log(Math.max(LEAST_PROBABILITY, -Math.expm1(refuses))) - refuses);
}
