import { STOP_WORDS } from "./stop-words";

const SAMPLE_LENGTH = 6000;
/** Every rule of the checker asks about the same sentences. */
const REMEMBERED = { length: 1000, texts: 2000 };

// `weight` is how many Latin letters one of its characters is worth, so that English names and code do not outvote it.
const SCRIPTS = [
  { letters: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, weight: 8, languages: ["zh"] },
  { letters: /\p{sc=Hangul}/gu, weight: 6, languages: ["ko"] },
  { letters: /\p{sc=Thai}/gu, weight: 2, languages: ["th"] },
  { letters: /\p{sc=Devanagari}/gu, weight: 2, languages: ["hi"] },
  { letters: /\p{sc=Arabic}/gu, weight: 2, languages: ["ar"] },
  { letters: /\p{sc=Hebrew}/gu, weight: 2, languages: ["he"] },
  { letters: /\p{sc=Greek}/gu, weight: 1, languages: ["el"] },
  { letters: /\p{sc=Cyrillic}/gu, weight: 2, languages: ["ru", "uk"] },
  {
    letters: /\p{sc=Latin}/gu,
    weight: 1,
    languages: ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "tr"],
  },
];

/** The language with the most stop words in the text. A tie goes to the earlier one. */
function vote(text: string, languages: string[]): string | null {
  // Single letters are stop words nearly everywhere, and acronyms such as MIT are words nowhere.
  const tokens = (text.match(/[\p{L}\p{M}]{2,}/gu) ?? [])
    .filter((token) => !/^\p{Lu}+$/u.test(token))
    .map((token) => token.toLowerCase());
  let best: string | null = null;
  let most = 0;
  for (const language of languages) {
    const stopWords = STOP_WORDS.get(language);
    const votes = tokens.filter((token) => stopWords?.has(token)).length;
    if (votes > most) [best, most] = [language, votes];
  }
  // One short word proves little, however often it comes: "per", "car" and "war" are stop words somewhere.
  const telling = new Set(tokens.filter((token) => STOP_WORDS.get(best ?? "")?.has(token)));
  if (best !== languages[0] && telling.size < 2 && !/[^\p{ASCII}\P{L}]/u.test(text)) return null;
  return best;
}

function languageOf(text: string): string | null {
  const sample = text.slice(0, SAMPLE_LENGTH).normalize("NFC");
  const [main] = SCRIPTS.map(({ letters, weight, languages }) => ({
    languages,
    size: (sample.match(letters)?.length ?? 0) * weight,
  })).sort((a, b) => b.size - a.size);
  if (!main?.size) return null;
  const [first = null] = main.languages;
  if (first === "en") return vote(sample, main.languages);
  if (first === "ru") return /[іїєґ]/i.test(sample) ? "uk" : "ru";
  const kana = sample.match(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  return first === "zh" && kana * 80 > main.size ? "ja" : first;
}

const remembered = new Map<string, string | null>();

/** A language code such as `en`, from the script and the stop words. Null when the text does not show it. */
export function detectLanguage(text: string): string | null {
  if (text.length > REMEMBERED.length) return languageOf(text);
  if (remembered.size > REMEMBERED.texts) remembered.clear();
  if (!remembered.has(text)) remembered.set(text, languageOf(text));
  return remembered.get(text) ?? null;
}

/** By most of the text. A browser's `dir="auto"` goes by the first letter, which may belong to a product's name. */
export function directionOf(text: string): "ltr" | "rtl" {
  return ["ar", "he"].includes(detectLanguage(text) ?? "") ? "rtl" : "ltr";
}
