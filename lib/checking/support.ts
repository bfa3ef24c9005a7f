import { createHash } from "node:crypto";
import { knownEntailment, saveEntailment } from "#db/articles/entailments";
import { Problem } from "#lib/domain/problem";
import { detectLanguage } from "#lib/domain/text/language";
import { contentWords } from "#lib/domain/text/words";
import { CHECKERS, type Entailment, entailment, modelIdentity } from "#lib/models/entailment/entailment";
import type { DownloadOptions } from "#lib/models/local/download";

export type Support = Entailment & { holds: boolean };

/** The models that judge some text. `second` is asked only where `first` has a doubt. */
export type Judges = { first: string; second?: string; holdsFrom: number };

/** Above this, the quick model is nearly always right, and the large one is not asked. */
export const SURE = 0.9;

/** "We", "in", "is" and "of" are Dutch too, so another language has to show in the words that are not English. */
function languageOf(text: string): string | null {
  const code = detectLanguage(text);
  return code === null || code === "en" || detectLanguage(contentWords(text, "en").join(" ")) ? code : null;
}

export function judgesFor(texts: string[]): Judges {
  const { STORMDESK_CHECKER: named, STORMDESK_CHECKER_LANGUAGES: listed } = process.env;
  if (named === "off") throw new Problem("unavailable", "The entailment model is off (STORMDESK_CHECKER).");
  const languages = (listed || "en").toLowerCase().split(/[\s,]+/);
  const known = texts.map(languageOf).every((code) => !code || (named ? languages : ["en"]).includes(code));
  if (!known) return { first: CHECKERS.multilingual, holdsFrom: 0.3 };
  return named ? { first: named, holdsFrom: 0.2 } : { first: CHECKERS.quick, second: CHECKERS.large, holdsFrom: 0.5 };
}

/** Equal inputs are put to a model once, ever. */
export async function ask(
  model: string,
  premise: string,
  hypothesis: string,
  options: DownloadOptions,
): Promise<Entailment> {
  options.signal?.throwIfAborted();
  const key = createHash("sha256")
    .update(JSON.stringify([modelIdentity(model), premise, hypothesis]))
    .digest()
    .subarray(0, 16);
  const known = await knownEntailment(key);
  if (known) return known;
  const made = await entailment(model, premise, hypothesis, options);
  await saveEntailment(key, made);
  return made;
}

const logOdds = (probability: number) => Math.max(-9, Math.min(9, Math.log(probability / (1 - probability))));

/** How well a premise bears a hypothesis out. Two opinions are averaged as log-odds, so the surer one counts for more. */
export async function supportOf(
  { first, second, holdsFrom }: Judges,
  premise: string,
  hypothesis: string,
  options: DownloadOptions,
): Promise<Support> {
  let { entails, contradicts } = await ask(first, premise, hypothesis, options);
  if (second && entails < SURE) {
    const other = await ask(second, premise, hypothesis, options);
    entails = 1 / (1 + Math.exp(-(logOdds(entails) + logOdds(other.entails)) / 2));
    contradicts = other.contradicts;
  }
  return { entails, contradicts, holds: entails >= holdsFrom && entails > contradicts };
}
