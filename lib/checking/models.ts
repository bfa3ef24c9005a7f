import { hash } from "node:crypto";
import { knownEntailment, saveEntailment } from "#db/articles/entailments";
import { isProblem, Problem } from "#lib/domain/problem";
import { detectLanguage } from "#lib/domain/text/language";
import { contentWords } from "#lib/domain/text/words";
import {
  CHECKERS,
  type Entailment,
  entailment,
  modelIdentity,
  startEntailment,
} from "#lib/models/entailment/entailment";
import type { DownloadOptions } from "#lib/models/local/download";
import { noteOutage } from "#lib/models/local/outages";

type Question<Answer> = (premise: string, hypothesis: string) => Promise<Answer>;

/** What the judge asks of the models for one language. Each throws an `unavailable` problem if its model cannot be had. */
export type Models = {
  /** The probability of entailment, by the quick model alone. */
  entails: Question<number>;
  /** The same, with a second opinion where the first is in doubt. */
  supports: Question<number>;
  contradicts: Question<number>;
  supportedFrom: number;
};

/** Outside these two, the quick model is nearly always right. */
export const SURE = 0.9;
const SURELY_NOT = 0.01;

/** "We", "in", "is" and "of" are Dutch too, so another language has to show in the words that are not English. */
function clearLanguage(text: string): string | null {
  const code = detectLanguage(text);
  return code === null || code === "en" || detectLanguage(contentWords(text, "en").join(" ")) ? code : null;
}

export function checkersFor(texts: string[]): { first: string; second?: string; supportedFrom: number } {
  const { STORMDESK_CHECKER: named, STORMDESK_CHECKER_LANGUAGES: listed } = process.env;
  if (named === "off") throw new Problem("unavailable", "The entailment model is off (STORMDESK_CHECKER).");
  const languages = ((named && listed) || "en").toLowerCase().split(/[\s,]+/);
  if (texts.map(clearLanguage).some((code) => code && !languages.includes(code)))
    return { first: CHECKERS.multilingual, supportedFrom: 0.2 };
  return named
    ? { first: named, supportedFrom: 0.2 }
    : { first: CHECKERS.quick, second: CHECKERS.large, supportedFrom: 0.5 };
}

/** For a caller that is about to wait for something else, since the models take seconds to load. */
export function startCheckers(texts: string[]): void {
  if (process.env.STORMDESK_CHECKER) return;
  const { first, second } = checkersFor(texts);
  for (const model of second ? [first, second] : [first]) startEntailment(model);
}

const logOdds = (probability: number) => Math.max(-9, Math.min(9, Math.log(probability / (1 - probability))));

/** Makes a function that gives the models for some texts. One that could not be had is not asked for again. */
export function modelChooser(options: DownloadOptions): (texts: string[]) => Models {
  const failures = new Map<string, unknown>();
  const identities = new Map<string, string>();
  const underway = new Map<string, Promise<Entailment>>();

  async function scored(key: Buffer, model: string, premise: string, hypothesis: string): Promise<Entailment> {
    const known = await knownEntailment(key);
    if (known) return known;
    try {
      if (failures.has(model)) throw failures.get(model);
      const made = await entailment(model, premise, hypothesis, options);
      await saveEntailment(key, made);
      return made;
    } catch (error) {
      if (isProblem(error, "unavailable")) {
        failures.set(model, error);
        noteOutage();
      }
      throw error;
    }
  }

  /** Equal inputs are put to a model once, ever, also when several sentences ask at the same time. */
  async function put(model: string, premise: string, hypothesis: string): Promise<Entailment> {
    options.signal?.throwIfAborted();
    const identity = identities.get(model) ?? modelIdentity(model);
    identities.set(model, identity);
    const key = hash("sha256", JSON.stringify([identity, premise, hypothesis]), "buffer").subarray(0, 16);
    const name = key.toString("hex");
    const scores = underway.get(name) ?? scored(key, model, premise, hypothesis).finally(() => underway.delete(name));
    underway.set(name, scores);
    return scores;
  }

  return (texts) => {
    const { first, second, supportedFrom } = checkersFor(texts);
    return {
      supportedFrom,
      entails: async (...pair) => (await put(first, ...pair)).entails,
      contradicts: async (...pair) => (await put(second ?? first, ...pair)).contradicts,
      async supports(...pair) {
        const { entails, contradicts } = await put(first, ...pair);
        if (!second) return entails > contradicts ? entails : Math.min(entails, SURELY_NOT);
        if (entails >= SURE || entails < SURELY_NOT) return entails;
        // As log-odds, so that the surer of the two counts for more.
        return 1 / (1 + Math.exp(-(logOdds(entails) + logOdds((await put(second, ...pair)).entails)) / 2));
      },
    };
  };
}
