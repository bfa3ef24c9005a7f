import { CHECKERS, entailment } from "../entailment/entailment";
import type { DownloadOptions } from "../local/download";

/** About halfway between what right and wrong answers get. */
const UNDECIDED = -1.5;
const MOST_LOG_ODDS = 9;

/**
 * The log odds that a text bears out a question together with its answer (Chen et al., 2021, "Can NLI models verify QA
 * systems' predictions?"). Throws an `unavailable` problem without the model.
 */
export async function answerIsEntailed(
  { question, text, answer }: { question: string; text: string; answer: string },
  options: DownloadOptions,
): Promise<number> {
  if (process.env.STORMDESK_CHECKER === "off") return UNDECIDED;
  const { entails } = await entailment(CHECKERS.quick, text, `${question} ${answer}`, options);
  return Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, Math.log(entails / (1 - entails))));
}
