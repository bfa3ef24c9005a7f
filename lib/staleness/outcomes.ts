import type { Check } from "#lib/checking/check-claims";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import type { Block, Section, Sentence } from "#lib/domain/article/body";
import { claimOf } from "#lib/domain/checking/claim";
import { sourceNames } from "#lib/domain/checking/source-names";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { isBorneOut } from "#lib/domain/checking/verdict";
import { type Entry, textOf, wholeQuote, wordingKey } from "#lib/domain/review/stale";
import { type Evidence, evidenceAt } from "#lib/domain/run/research";
import { detectLanguage } from "#lib/domain/text/language";
import { quoteBlocks } from "#lib/storm/evidence/quote-blocks";
import { placeOf, type Successor } from "./successors";

/** What an update does with one sentence. */
export type Outcome = {
  /** It stays as it is, keeps its words on new facts, gives way to the source's words, or is taken out. */
  action: "leave" | "recite" | "quote" | "drop";
  /** Its facts that need no change. */
  standing: Evidence[];
  /** The units that its other facts have become. */
  fresh: Entry[];
  successors: Successor[];
  /** Whether it was its source's own words, so that nobody's wording is lost with it. */
  wasQuotation: boolean;
  reason?: string;
};

export const evidenceIn = ({ passage, unit }: Entry): Evidence => evidenceAt(passage, unit);

function isQuotation({ text }: Sentence, evidence: Evidence[]): boolean {
  const sentences = evidence.flatMap((one) => quoteBlocks([one])).flatMap((block) => block.sentences);
  const wordings = [...sentences.map((one) => one.text), ...evidence.map(wholeQuote)];
  // A label may have been set apart from the words that it opens.
  return wordings
    .flatMap((one) => [one, one.replace(/^[^:：]{1,80}[:：]/, "")])
    .map(wordingKey)
    .includes(wordingKey(text));
}

type StillHolds = (sentence: Sentence, cited: Evidence[]) => Promise<boolean>;

/** Makes a test of whether a sentence may keep its wording on other evidence. It judges as the audit will. */
export function wordingJudge(article: Article, check: Check): StillHolds {
  const statements = statementsOf(article);
  const names = sourceNames(article.research.passages);
  return async ({ id, text }, cited) => {
    // The source's words would not fit a translated article. Its sentence stays, and is checked again.
    const language = detectLanguage(text);
    if (cited.some(({ passage }) => language && language !== (passage.document.language ?? language))) return true;
    const { verdict, lostScope } = await check(claimOf(statements.get(id) as Statement, cited, names));
    // A missing model is no reason to lose a writer's words. They stay, flagged for the reviewer.
    return verdict === "unchecked" || (isBorneOut(verdict) && lostScope === null);
  };
}

/** A sentence keeps its own wording if the new words still support it, takes theirs if not, and goes if they are gone. */
export async function outcomesOf(
  article: Article,
  section: Section,
  byFact: Map<string, Successor>,
  stillHolds: StillHolds,
): Promise<Map<Sentence, Outcome>> {
  const known = evidenceOf(article.research);

  async function outcomeOf(sentence: Sentence, block: Block): Promise<Outcome> {
    const old = sentence.factIds.flatMap((id) => known.get(id) ?? []);
    const successors = sentence.factIds.flatMap((id) => byFact.get(id) ?? []);
    const stale = successors.filter(({ change }) => change);
    const standing = old.filter(({ fact }) => !byFact.get(fact.id)?.change);
    const fresh = [...new Set(stale.flatMap(({ run, moved }) => (moved ? [] : run)))];
    const wasQuotation = isQuotation(sentence, old);
    const outcome = (action: Outcome["action"], reason?: string) => ({
      action,
      standing,
      fresh,
      successors,
      wasQuotation,
      reason,
    });

    if (stale.length === 0) return outcome("leave");
    if (standing.length + fresh.length === 0) {
      const to = stale.find(({ moved }) => moved)?.run[0];
      return outcome(
        "drop",
        to ? `Its source now says this under “${placeOf(to).join(" › ")}”.` : "Its source no longer says this.",
      );
    }
    const reworded = stale.some(({ change, moved }) => moved || change?.kind !== "context");
    const cited = [...standing, ...fresh.map(evidenceIn)];
    const joined = wordingKey(fresh.map(textOf).join(" ")) === wordingKey(sentence.text);
    // In code, case and punctuation are part of the wording.
    if (!reworded || (block.kind !== "code" && (joined || isQuotation(sentence, cited)))) return outcome("recite");
    // A quotation follows its source, even where the old words would still be true.
    if (!wasQuotation && (await stillHolds(sentence, cited))) return outcome("recite");
    return outcome("quote", "Its source changed, so the source's new words stand in its place.");
  }

  const outcomes = new Map<Sentence, Outcome>();
  for (const block of section.blocks)
    for (const sentence of block.sentences) outcomes.set(sentence, await outcomeOf(sentence, block));
  // A fact that another sentence already says is not quoted again.
  const said = new Set(
    [...outcomes].flatMap(([{ factIds }, { action }]) => (action === "leave" || action === "recite" ? factIds : [])),
  );
  for (const outcome of outcomes.values())
    if (outcome.action === "quote")
      outcome.standing = outcome.standing.filter(({ fact }) => !said.has(fact.id) && said.add(fact.id));
  return outcomes;
}
