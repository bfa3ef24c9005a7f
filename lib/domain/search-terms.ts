import { detectLanguage } from "./language";
import { stem } from "./stem";
import { isStopWord, isUnspaced, letterRuns, words } from "./words";

const CAMEL_JOINT = /(?<=\p{Ll}{2})(?=\p{Lu}\p{L})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/u;
const HAN = /\p{sc=Han}/u;
const LONGEST_TERM = 100;
/** A pasted page is searched by its first words. */
const MOST_QUERY_TERMS = 96;

/** A dictionary cuts the same name differently in different sentences. Overlapping pairs of characters never miss. */
function pairs(run: string): string[] {
  const letters = run.match(/\P{M}\p{M}*/gu) ?? [];
  if (letters.length < 2) return letters;
  return [
    ...letters.slice(1).map((letter, at) => letters[at] + letter),
    ...letters.filter((letter) => HAN.test(letter)),
  ];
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
    isUnspaced(run) ? pairs(run) : spacedWords(run).map((word) => stem(word, language)),
  );
}

/** The distinct terms to look up for a query, in documents of the given languages. Stop words count only if it has no others. */
export function queryTerms(query: string, languages: string[]): string[] {
  const language = detectLanguage(query) ?? languages[0] ?? null;
  const stemmed = (word: string) => (languages.length ? languages : [null]).map((rules) => stem(word, rules));
  const terms = letterRuns(query).flatMap((run) => {
    if (!isUnspaced(run))
      return spacedWords(run)
        .filter((word) => !isStopWord(word, language))
        .flatMap(stemmed);
    const stretches = words(run)
      .map((word) => (isStopWord(word, language) ? " " : word))
      .join("")
      .split(" ");
    return stretches.flatMap(pairs);
  });
  return [...new Set(terms.length ? terms : indexTerms(query, language))].slice(0, MOST_QUERY_TERMS);
}
