import { detectLanguage } from "./language";
import { stem } from "./stem";
import { STOP_WORDS } from "./stop-words";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const RUNS = new RegExp(
  `[[${UNSPACED}]&&[\\p{L}\\p{M}\\p{N}]]{1,500}|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+(?:[+]{2}|#(?!\\w))?`,
  "gv",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** Stretches of letters and digits in one kind of script, in their own case. `C++` and `C#` keep their signs. */
export function letterRuns(text: string): string[] {
  // Full-width letters are folded, but not all of NFKC: it would take Thai's vowel ำ apart.
  const plain = text
    .replace(/[\ufb00-\ufb06\uff00-\uffef]+/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u00ad\u200c\u200d]/g, "");
  return plain.normalize("NFC").match(RUNS) ?? [];
}

/** Whether a run is in a script that puts no spaces between words. */
export function isUnspaced(run: string): boolean {
  return STARTS_UNSPACED.test(run);
}

/** The words of a text in lower case. Chinese, Japanese and Thai are segmented by dictionary. */
export function words(text: string): string[] {
  return letterRuns(text).flatMap((run) =>
    isUnspaced(run) ? Array.from(segmenter.segment(run), ({ segment }) => segment) : run.toLowerCase(),
  );
}

/** English stop words count in every language, since most handbooks hold some English. */
export function isStopWord(word: string, language: string | null): boolean {
  return Boolean(STOP_WORDS.get("en")?.has(word) || (language && STOP_WORDS.get(language)?.has(word)));
}

export function contentWords(text: string, language: string | null = detectLanguage(text)): string[] {
  return words(text).filter((word) => !isStopWord(word, language));
}

/** Content words, stemmed. Without a language English rules apply to all, so that any two texts can be compared. */
export function stems(text: string, language?: string | null): string[] {
  return contentWords(text, language ?? undefined).map((word) => stem(word, language));
}
