import type { Closeness } from "./dense";

/** `words` is the BM25 score as a share of the best one. A passage with no vector yet stands on its words alone. */
export function fuse(words: number, closeness: Closeness | null): number {
  if (!closeness) return words;
  const { weight } = closeness.encoder;
  return (1 - weight) * words + weight * closeness.value;
}
