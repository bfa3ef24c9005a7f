import { stemmer as da } from "@orama/stemmers/danish";
import { stemmer as nl } from "@orama/stemmers/dutch";
import { stemmer as en } from "@orama/stemmers/english";
import { stemmer as fi } from "@orama/stemmers/finnish";
import { stemmer as fr } from "@orama/stemmers/french";
import { stemmer as de } from "@orama/stemmers/german";
import { stemmer as it } from "@orama/stemmers/italian";
import { stemmer as nb } from "@orama/stemmers/norwegian";
import { stemmer as pt } from "@orama/stemmers/portuguese";
import { stemmer as ru } from "@orama/stemmers/russian";
import { stemmer as es } from "@orama/stemmers/spanish";
import { stemmer as sv } from "@orama/stemmers/swedish";

const STEMMERS = new Map<string, (word: string) => string>(Object.entries({ da, de, es, fi, fr, it, nb, nl, pt, sv }));

// The stemmers' patterns slow down on long input, and nothing longer is a word.
const LONGEST_WORD = 40;
const CACHE_SIZE = 200_000;
const cache = new Map<string, string>();

/** Names the rules that `stem` follows for a language. English serves where there are none. */
export function stemmingLanguage(language: string | null): string {
  return language && STEMMERS.has(language) ? language : "en";
}

function stemAnew(word: string, language: string): string {
  if (/^\p{sc=Cyrillic}+$/u.test(word)) return ru(word) || word;
  if (!/^\p{sc=Latin}+$/u.test(word)) return word;
  // Accents go only from Latin letters: in Thai or Hindi a combining mark is a vowel.
  return ((STEMMERS.get(language) ?? en)(word) || word).normalize("NFD").replace(/\p{M}/gu, "");
}

/** The stem of a word in lower case. */
export function stem(word: string, language: string | null = null): string {
  if (word.length > LONGEST_WORD) return word;
  const rules = stemmingLanguage(language);
  const key = rules + word;
  let found = cache.get(key);
  if (found === undefined) {
    found = stemAnew(word, rules);
    if (cache.size >= CACHE_SIZE) cache.clear();
    cache.set(key, found);
  }
  return found;
}
