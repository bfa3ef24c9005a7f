import type { Brief } from "#lib/domain/run/brief";
import { detectLanguage } from "#lib/domain/text/language";
import { STOP_WORDS } from "#lib/domain/text/stop-words";

/** Wikipedia's editions whose code is not the language's usual one. */
const EDITIONS: Record<string, string> = {
  bho: "bh",
  fil: "tl",
  gsw: "als",
  lzh: "zh-classical",
  nan: "zh-min-nan",
  nb: "no",
  rup: "roa-rup",
  sgs: "bat-smg",
  vro: "fiu-vro",
  yue: "zh-yue",
};

export function wikipediaEdition(language: string): string {
  return EDITIONS[language] ?? language;
}

/** The brief's language, else its topic's. A name such as "El Niño" shows none: only words in lower case do. */
export function languageOf({ language, topic, purpose }: Brief): string {
  if (language) return new Intl.Locale(language).language;
  const text = `${topic}\n${purpose}`;
  const guess = detectLanguage(text) ?? "en";
  const shows = (word: string) =>
    !/^\p{Lu}/u.test(word) ? STOP_WORDS.get(guess)?.has(word) || /\P{ASCII}/u.test(word) : !/\p{sc=Latin}/u.test(word);
  return text.match(/[\p{L}\p{M}]+/gu)?.some(shows) ? guess : "en";
}
