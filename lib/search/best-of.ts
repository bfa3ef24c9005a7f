import type { Scored } from "#db/search/search-lookup";

/** Best first; of two equals the earlier row, as in the SQL. */
export function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || a.row - b.row;
}

/** The best few of many rows, without sorting them all. */
export function bestOf(rows: Iterable<number>, scoreOf: (row: number) => number, limit: number): Scored[] {
  let kept: Scored[] = [];
  let least = Number.NEGATIVE_INFINITY;
  for (const row of rows) {
    const score = scoreOf(row);
    if (score < least || kept.push({ row, score }) <= 2 * limit) continue;
    kept = kept.sort(byScore).slice(0, limit);
    least = kept.at(-1)?.score ?? least;
  }
  return kept.sort(byScore).slice(0, limit);
}
