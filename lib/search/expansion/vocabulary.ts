import { loadWords, saveWords } from "#db/search/expander-material";
import { type IndexSummary, searchTextsOf } from "#db/search/search-lookup";
import { stem } from "#lib/domain/text/stem";
import { isStopWord, words } from "#lib/domain/text/words";
import { runModel } from "#lib/models/local/local-model";
import { type Encoder, encoderFor, unlessUnavailable } from "../encoders";
import { languagesOf } from "../lexical";
import { type PackedVector, pack, unpack } from "../vectors";
import type { Postings } from "./postings";

const MOST_WORDS = 12_000;
const PASSAGES_READ = 10_000;
const AT_ONCE = 250;

/** A term as people spell it, with that word's embedding. */
export type Word = { word: string; vector: PackedVector | null };

/** The encoder of the collection's main language. */
export function mainEncoder(index: IndexSummary): Encoder {
  return encoderFor(languagesOf(index)[0] ?? null);
}

async function spellings(index: IndexSummary, { rows }: Postings): Promise<Map<string, string>> {
  const every = Math.ceil(rows.length / PASSAGES_READ);
  const sample = rows.filter((_, at) => at % every === 0);
  const counts = new Map<string, number>();
  for (let from = 0; from < sample.length; from += AT_ONCE) {
    for (const text of (await searchTextsOf(sample.slice(from, from + AT_ONCE))).values()) {
      for (const word of words(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  const [language = null] = languagesOf(index);
  const commonestLast = [...counts].filter(([word]) => !isStopWord(word, language)).sort((a, b) => a[1] - b[1]);
  return new Map(commonestLast.map(([word]) => [stem(word, language), word]));
}

/** Stores the words that may become keywords: all but stop words, numbers and those that only one passage has. */
export async function learnVocabulary(
  index: IndexSummary,
  postings: Postings,
  onProgress: (share: number) => Promise<void>,
): Promise<void> {
  const spelt = await spellings(index, postings);
  const done = new Set((await loadWords(index.collectionId)).filter(({ vector }) => vector).map(({ term }) => term));
  const terms = postings.terms
    .filter(({ text, places }) => places.length > 1 && spelt.has(text) && /\p{L}./u.test(text))
    .sort((a, b) => b.places.length - a.places.length)
    .slice(0, MOST_WORDS)
    .map(({ text }) => text)
    .filter((term) => !done.has(term));
  for (let from = 0; from < terms.length; from += AT_ONCE) {
    const fresh = terms.slice(from, from + AT_ONCE).map((term) => ({ term, word: spelt.get(term) ?? term }));
    const vectors = (
      await unlessUnavailable(
        runModel(
          mainEncoder(index),
          fresh.map(({ word }) => word),
          { background: true },
        ),
      )
    )?.map(pack);
    await saveWords(
      index.collectionId,
      fresh.map((word, at) => ({ ...word, vector: vectors?.[at] ?? null })),
    );
    await onProgress(from / terms.length);
  }
}

/** By the id of its term. */
export async function loadVocabulary(collectionId: string, postings: Postings): Promise<Map<number, Word>> {
  const stored = await loadWords(collectionId);
  return new Map(
    stored.map(({ term, word, vector }) => [postings.ids.get(term) ?? -1, { word, vector: vector && unpack(vector) }]),
  );
}
