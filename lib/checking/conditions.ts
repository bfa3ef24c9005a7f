import { endsInColon } from "#lib/domain/article/connectives";
import type { Claim } from "#lib/domain/checking/claim";
import { coverage, sentencesOf, termsOf } from "#lib/domain/checking/clauses";
import { figuresIn, sameFigure } from "#lib/domain/checking/figures";
import { CONDITION, EXCEPTION } from "#lib/domain/text/cues";

/** A condition of the source that a claim has too few words of. If `certain`, that is so even without a model. `kept` is the share that it has. */
type Condition = { text: string; certain: boolean; sentence: string; kept: number };

const TIMES =
  "(?:on|at) (?:week|work|business |working |(?:public )?holi|mon|tues|wednes|thurs|fri|satur|sun)(?:day|end)s";
const CUE = new RegExp(`${CONDITION.source}|${EXCEPTION.source}|\\b(?:${TIMES}|during|outside)\\b`, "giu");
// These begin no clause that limits a rule: "only owners", "even if", "check if".
const NO_LIMIT = /^(?:only|nur|until|exempt|exception|ausnahme|例外|ただし|do)/i;
const NOT_AFTER =
  /\b(?:even|as|see|check|ask|know|determine|wonder|verify|auch|selbst|at|least|than|just) (?:if [^,;]*)?$/i;
/** "It is like X, except that it is faster" states a difference. */
const DIFFERS = /^except (?:that|it|they)\b/i;
/** In Japanese the cue closes its clause. */
const CLOSES = /場合|を除/;
/** "If you like" restricts nothing. */
const WISH =
  /\byou(?:['’]d| would)? (?:like|want|wish|prefer)\b|^\S+ (?:desired|needed|necessary|possible|you have (?:any )?questions)$|\b(?:möchten?|wollen)\b|想|希望|たい/i;
/** Of "when .spec.type==Recreate", prose keeps only the last word. */
const FIELD_IS = /[\w.]+\s*==?|(?:\.\w+)+\./;
const WHEN = /^(?:when|once)/i;
const PAUSE = /[;:—，、；：。]|[.,](?!\w)/g;

/** The share of words that a claim and a sentence must have in common, for the one to restate the other. */
const RESTATES = 0.3;
/** With this share of a condition's own words, a claim keeps it. Words in the text around the claim count for less. */
const KEEPS = 0.6;
const AROUND = 0.25;

/** A sentence's limiting clauses, each with its cue, and what is left of it. */
function split(sentence: string): { clauses: string[]; rest: string } {
  const text = sentence.replace(/\s?[(（][^()（）]*[)）]/g, "");
  const pauses = [...text.matchAll(PAUSE)].map(({ index }) => index);
  const cues = [...text.matchAll(CUE)].filter(
    ({ 0: cue, index }) =>
      !NO_LIMIT.test(cue) && !DIFFERS.test(text.slice(index)) && !NOT_AFTER.test(text.slice(0, index)),
  );
  const clauses = cues.map(({ 0: cue, index }, at) =>
    CLOSES.test(cue)
      ? text.slice((pauses.findLast((pause) => pause < index) ?? -1) + 1, index + cue.length)
      : text.slice(
          index,
          Math.min(pauses.find((pause) => pause > index) ?? text.length, cues[at + 1]?.index ?? text.length),
        ),
  );
  // ", and the key is set" goes on with the condition that opens a sentence.
  const more = cues[0]?.index === 0 && /^, (?:and|und) [^,]+(?=,)/.exec(text.slice(clauses[0]?.length));
  if (more) clauses[0] += more[0];
  return { clauses, rest: clauses.reduce((rest, clause) => rest.replace(clause, " "), text) };
}

/** "If A and B" is two conditions, of which a claim may keep one. */
function partsOf(clause: string): string[] {
  const [first = "", ...others] = clause.trim().split(/,? (?:and|und) (?=\S+ \S+ \S)/);
  return [first, ...others.map((other) => `${first.split(" ")[0]} ${other}`)];
}

/** The conditions that the evidence puts on what a claim says, and that neither it nor its setting seems to keep. */
export function unmetConditions({ claim, evidence, setting = "" }: Claim): Condition[] {
  // What a lead-in introduces carries the conditions.
  if (endsInColon(claim)) return [];
  const [said, seen] = [termsOf(claim), termsOf(`${claim}\n${setting}`)];
  const sentences = sentencesOf(evidence)
    .filter((sentence) => !sentence.includes(" | "))
    .flatMap((sentence) => sentence.split(/[;；：]|,? but |,? and (?=if )/))
    .map((text) => {
      const { clauses, rest } = split(text);
      const [all, main] = [termsOf(text), termsOf(rest)];
      return { sentence: text, clauses, all, main, fit: coverage(said, all) };
    });
  // A "when" is mostly an occasion, and a claim that names one of its own has put it in other words.
  const isTimed = CONDITION.test(claim);
  const best = Math.max(...sentences.map(({ fit }) => fit));
  return sentences
    .filter(({ fit, main }) => fit >= best / 2 && Math.max(coverage(main, said), fit) >= RESTATES)
    .flatMap(({ sentence, clauses, all, main }) =>
      clauses
        .filter((clause) => !WISH.test(clause.trim()) && !(isTimed && WHEN.test(clause)))
        .flatMap(partsOf)
        .flatMap((text) => {
          // A figure has no other words, and neither has a claim that is made of the source's own.
          const figures = figuresIn(text).filter(({ certainty, measure }) => certainty === "sure" && measure);
          const stated = figuresIn(`${claim}\n${setting}`);
          if (figures.some((figure) => stated.some((kept) => sameFigure(figure, kept)))) return [];
          const certain =
            figures.length > 0 || (said.isSubsetOf(all) && termsOf(text).difference(main).isDisjointFrom(said));
          const ways = text.split(/ (?:or|oder) |或/).map((way) =>
            termsOf(
              way
                .replace(FIELD_IS, "")
                .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
                .replace(CONDITION, "")
                .replace(EXCEPTION, ""),
            ).difference(main),
          );
          const kept = Math.max(
            ...ways.map((terms) => (terms.size ? Math.max(coverage(terms, said), coverage(terms, seen) - AROUND) : 1)),
          );
          return kept >= KEEPS && figures.length === 0 ? [] : [{ text, certain, sentence, kept }];
        }),
    );
}
