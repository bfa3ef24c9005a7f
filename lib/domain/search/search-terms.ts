import { detectLanguage } from "#lib/domain/text/language";
import { stem } from "#lib/domain/text/stem";
import { contentWords, isStopWord, isUnspaced, letterRuns, words } from "#lib/domain/text/words";

const CAMEL_JOINT = /(?<=\p{Ll}{2})(?=\p{Lu}\p{L})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/u;
const HAN = /\p{sc=Han}/gu;
const LONGEST_TERM = 100;
/** A pasted page is searched by its first words. */
const MOST_QUERY_TERMS = 256;
const MOST_QUERY_PHRASES = 96;
/** Stop words that say little about a subject, but do tell two passages on it apart. */
const STILL_SEARCHED = new Set(
  `above after against before below between both during each few further like make many more most never off once only other
  out over same take through under until up well within`.split(/\s+/),
);

/** A dictionary cuts the same name differently in different sentences. Overlapping pairs of characters never miss. */
function pairs(run: string): string[] {
  const letters = run.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length < 2 ? letters : letters.slice(1).map((letter, at) => letters[at] + letter);
}

/** A single Chinese character is often a word. */
function unspacedTerms(run: string): string[] {
  return run.length < 2 ? [run] : [...pairs(run), ...(run.match(HAN) ?? [])];
}

/** An identifier such as `gracePeriodSeconds` is found whole and by its parts. */
function spacedWords(run: string): string[] {
  const whole = run.slice(0, LONGEST_TERM);
  const parts = whole.split(CAMEL_JOINT);
  return (parts.length > 1 ? [whole, ...parts] : parts).map((word) => word.toLowerCase());
}

/** What the index holds for a text, in order and with repeats. */
export function indexTerms(text: string, language: string | null): string[] {
  return letterRuns(text).flatMap((run) =>
    isUnspaced(run) ? unspacedTerms(run) : spacedWords(run).map((word) => stem(word, language)),
  );
}

/**
 * The terms to look up for a query, in documents of the given languages. They keep their repeats, which in a long query
 * tell what it is about. Stop words count only if it has no others.
 */
export function queryTerms(query: string, languages: string[]): string[] {
  const language = detectLanguage(query) ?? languages[0] ?? null;
  const stemmed = (word: string) => [
    ...new Set((languages.length ? languages : [null]).map((rules) => stem(word, rules))),
  ];
  const terms = letterRuns(query).flatMap((run) => {
    if (!isUnspaced(run))
      return spacedWords(run)
        .filter((word) => STILL_SEARCHED.has(word) || !isStopWord(word, language))
        .flatMap(stemmed);
    const stretches = words(run)
      .map((word) => (isStopWord(word, language) ? " " : word))
      .join("")
      .split(" ");
    return stretches.filter(Boolean).flatMap(unspacedTerms);
  });
  return (terms.length ? terms : indexTerms(query, language)).slice(0, MOST_QUERY_TERMS);
}

/** Each content word of a query as the index spells it: a stem, or a run of character pairs with spaces between them. */
export function queryPhrases(query: string, language: string): string[] {
  const all = contentWords(query, detectLanguage(query) ?? language);
  // Japanese writes its endings in hiragana, and the dictionary cuts them into words that no text has.
  const telling = all.filter((word) => !/^\p{sc=Hiragana}+$/u.test(word));
  const phrases = (telling.length ? telling : all).map((word) =>
    isUnspaced(word) ? pairs(word).join(" ") : stem(word.slice(0, LONGEST_TERM), language),
  );
  return [...new Set(phrases)].slice(0, MOST_QUERY_PHRASES);
}
