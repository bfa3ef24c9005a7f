import { pastQuestions } from "#db/search/expander-material";
import type { Passage } from "#lib/domain/library/document";
import { wordCount } from "#lib/domain/text/word-count";
import { contentWords } from "#lib/domain/text/words";
import { loadHits } from "../search";
import type { Postings } from "./postings";
import { type Random, shuffled } from "./random";

/** `hidden` is the row of the passage that the query was taken from, where finding that would be too easy. */
export type PseudoQuery = { text: string; hidden: number | null };

const SENTENCE_WORDS = { least: 6, most: 30 };
const KEPT_WORDS = 5;

function sentenceOf(passage: Passage, random: Random): string | undefined {
  const sentences = passage.units
    .filter(({ kind }) => kind !== "code")
    .map(({ start, end }) => passage.text.slice(start, end));
  return shuffled(sentences, random).find(
    (text) => wordCount(text) >= SENTENCE_WORDS.least && wordCount(text) <= SENTENCE_WORDS.most,
  );
}

function headingOf({ document, headings }: Passage): string {
  return [...new Set([document.title, ...headings.slice(-1)])].join(": ");
}

/** A few words of a sentence, as someone who half remembers it would type them. */
function fragmentOf(passage: Passage, random: Random): string | undefined {
  const words = contentWords(sentenceOf(passage, random) ?? "", passage.document.language);
  const kept = new Set(shuffled(words, random).slice(0, KEPT_WORDS));
  return [...new Set(words.filter((word) => kept.has(word)))].join(" ");
}

/**
 * Training queries from the collection itself. A title, heading or sentence asks what else is on its subject, which
 * rewards new words. A fragment asks for its own passage, which punishes drifting away.
 */
export async function pseudoQueries(
  collectionId: string,
  postings: Postings,
  count: number,
  random: Random,
): Promise<PseudoQuery[]> {
  const queries = new Map<string, PseudoQuery>();
  for (const text of await pastQuestions(collectionId, Math.floor(count / 3)))
    queries.set(text, { text, hidden: null });
  const sample = await loadHits(
    shuffled(postings.rows, random)
      .slice(0, 2 * count)
      .map((row) => ({ row, score: 0 })),
  );
  // A small collection is gone through once for each kind.
  for (let round = 0; round < 3; round++) {
    for (const [at, { row, passage }] of sample.entries()) {
      if (queries.size >= count) break;
      const kind = [headingOf, sentenceOf, fragmentOf][(at + round) % 3];
      const text = kind?.(passage, random) ?? "";
      if (contentWords(text).length >= 2 && !queries.has(text))
        queries.set(text, { text, hidden: kind === fragmentOf ? null : row });
    }
  }
  return shuffled([...queries.values()], random);
}
