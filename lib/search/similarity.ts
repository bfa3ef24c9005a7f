import { queryTerms } from "#lib/domain/search/search-terms";
import { detectLanguage } from "#lib/domain/text/language";
import { ENGLISH, type Encoder, encode, encoderFor, MULTILINGUAL } from "./encoders";
import { dot } from "./vectors";

/** One foreign phrase among English texts is no reason to load the larger model. */
const FOREIGN_SHARE = 0.2;

function isForeign(texts: string[]): boolean {
  const length = (some: string[]) => some.reduce((sum, text) => sum + text.length, 0);
  return length(texts.filter((text) => encoderFor(detectLanguage(text)) !== ENGLISH)) > FOREIGN_SHARE * length(texts);
}

/** The cosine of sets of terms, the ones that are rarer among these texts counting for more. */
function byWords(queries: string[], texts: string[]): number[][] {
  const language = detectLanguage(texts.join("\n")) ?? "en";
  const [asked = [], found = []] = [queries, texts].map((some) =>
    some.map((text) => new Set(queryTerms(text, [language]))),
  );
  const counts = new Map<string, number>();
  for (const terms of found) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const mass = (terms: Set<string>) =>
    [...terms].reduce((sum, term) => sum + Math.log(2 + texts.length / (counts.get(term) ?? 1)), 0);
  const masses = found.map(mass);
  return asked.map((query) => {
    const own = mass(query);
    return found.map((text, at) =>
      Math.min(1, mass(query.intersection(text)) / (Math.sqrt(own * (masses[at] ?? 0)) || 1)),
    );
  });
}

/**
 * For each query, its likeness to each text, from 0 to 1: the cosine of their embeddings (about 0.1 on different
 * subjects, 0.5 on one subject, 0.9 for a paraphrase), across languages too. Without a fitting model, of their words.
 */
export async function similarity(queries: string[], texts: string[]): Promise<number[][]> {
  if (!queries.length || !texts.length) return queries.map(() => []);
  const encoder: Encoder = isForeign(queries) || isForeign(texts) ? MULTILINGUAL : ENGLISH;
  const vectors = await encode(encoder, [...queries, ...texts]);
  if (!vectors) return byWords(queries, texts);
  const found = vectors.slice(queries.length);
  return vectors
    .slice(0, queries.length)
    .map((query) => found.map((text) => Math.min(1, Math.max(0, dot(query, text)))));
}
