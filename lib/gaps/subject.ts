import type { SourceNames } from "#lib/domain/checking/source-names";
import { detectLanguage } from "#lib/domain/text/language";
import { isStopWord, stems, words } from "#lib/domain/text/words";
import { similarity } from "#lib/search/similarity";
import { canName, keywordsOf } from "./keywords";
import { capitalised } from "./message";

const LONGEST_PHRASE = 3;
const MOST_PHRASES = 3;
const MOST_CANDIDATES = 60;
const READ_QUESTIONS = 30;
/** A name is enough once this share of the questions use its words. */
const ENOUGH = 0.6;
/** The word after one of these is a verb. */
const BEFORE_A_VERB = /^(?:i|we|you|they|i['’]m|we['’]re|can['’]?t|cannot|don['’]t)$/i;

/** Runs of a few content words, as the question spells them. */
function phrasesIn(question: string, language: string | null, names: SourceNames): string[] {
  const tokens = [...new Intl.Segmenter(language ?? "en", { granularity: "word" }).segment(question)];
  const runs: { start: number; end: number }[][] = [[]];
  let before = "";
  for (const [at, { segment, index, isWordLike }] of tokens.entries()) {
    if (segment === " " || segment === "-") continue;
    const end = index + segment.length;
    const last = runs.at(-1)?.at(-1);
    const word = segment.toLowerCase();
    const tells =
      isWordLike &&
      !/['’]|^[\d.,]+$/.test(word) &&
      !isStopWord(word, language) &&
      canName(word, names) &&
      !BEFORE_A_VERB.test(before);
    if (last && tokens[at - 1]?.segment === "-") last.end = end;
    else if (tells || (isWordLike && tokens[at + 1]?.segment === "-")) runs.at(-1)?.push({ start: index, end });
    else runs.push([]);
    before = segment;
  }
  return runs.flatMap((run) =>
    run.flatMap(({ start }, at) => run.slice(at, at + LONGEST_PHRASE).map(({ end }) => question.slice(start, end))),
  );
}

/** A name for a group of questions, from their own words: the phrases that are nearest to all of them. */
export async function subjectOf(all: string[], names: SourceNames): Promise<string> {
  const questions = all.slice(0, READ_QUESTIONS);
  const language = detectLanguage(questions.join("\n"));
  const termsOf = (text: string) => new Set(stems(text, language));
  const terms = questions.map(termsOf);
  const phrases = [...new Set(questions.flatMap((question) => phrasesIn(question, language, names)))]
    .map((text) => {
      const own = termsOf(text);
      return { text, own, users: terms.filter((used) => own.isSubsetOf(used)) };
    })
    .sort((a, b) => b.users.length - a.users.length)
    .slice(0, MOST_CANDIDATES);
  const likeness = await similarity(
    phrases.map(({ text }) => text),
    questions.map((question) => keywordsOf(question, names)),
  );
  const ranked = phrases
    .map((phrase, at) => {
      const nearness = (likeness[at] ?? []).reduce((sum, value) => sum + value, 0) / questions.length;
      const use = (phrase.users.length - 1) / questions.length;
      // A longer phrase is always nearer to the one question that has it.
      return { ...phrase, score: nearness + 0.3 * use - (use ? 0 : 0.04 * (words(phrase.text).length - 1)) };
    })
    .sort((a, b) => b.score - a.score);

  const chosen: string[] = [];
  let unnamed = terms;
  for (const { text, own, users } of ranked) {
    if (chosen.length === MOST_PHRASES || unnamed.length <= (1 - ENOUGH) * terms.length) break;
    if (!users.some((user) => unnamed.includes(user)) || !own.isDisjointFrom(termsOf(chosen.join(" ")))) continue;
    chosen.push(text);
    unnamed = unnamed.filter((used) => own.isDisjointFrom(used));
  }
  return capitalised(chosen.join(", ")) || (questions[0] ?? "");
}
