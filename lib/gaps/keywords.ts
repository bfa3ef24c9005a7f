import type { SourceNames } from "#lib/domain/checking/source-names";
import { contentWords, stems } from "#lib/domain/text/words";

/** What people do with any subject, and so the name of none. */
const GENERAL = new Set(
  `able accept add allow anyone available built buy change come create currently exactly find get gets getting give go help instead just
  keep keeps last like long look lost make many much need needs never new now offer one own please possible provide put really
  right run see send set show still support supports sure take takes tell think try trying turn use used using want way work works`.split(
    /\s+/,
  ),
);

/** Without its second half, "log in" would join the questions on logs. */
const PHRASAL = /\b(log|sign|back|roll|check|opt)[ -](in|out|up|back)\b/gi;

/** Whether a word in lower case can name a subject. The product's name cannot. */
export function canName(word: string, { publishers }: SourceNames): boolean {
  return !GENERAL.has(word) && !publishers.some((name) => name.toLowerCase() === word);
}

/** What sets a question apart. Whole questions are alike for their phrasing, and for words that every page has. */
export function keywordsOf(question: string, names: SourceNames): string {
  const naming = contentWords(question.replace(PHRASAL, "$1$2")).filter((word) => canName(word, names));
  const telling = naming.filter((word) => !stems(word).some((stem) => names.common.has(stem)));
  return telling.join(" ") || naming.join(" ") || question;
}
