import { setImmediate } from "node:timers/promises";
import { similarity } from "#lib/search/similarity";

/** The least likeness, on average, of two groups that are one subject, once what all questions share is taken out. */
const ONE_SUBJECT = 0.21;
/** A few questions say little about what all questions share, so they are counted with some that share nothing. */
const UNRELATED = { likeness: 0.1, questions: 20 };
const ROWS_AT_ONCE = 50;

async function likenesses(texts: string[]): Promise<Float32Array[]> {
  const rows: Float32Array[] = [];
  while (rows.length < texts.length) {
    const some = await similarity(texts.slice(rows.length, rows.length + ROWS_AT_ONCE), texts);
    rows.push(...some.map((row) => Float32Array.from(row)));
    // The web server has other requests to answer.
    await setImmediate();
  }
  return rows;
}

/** Cosines after the mean vector is subtracted. One product's questions are all somewhat alike, and vague ones most. */
function centred(rows: Float32Array[]): Float32Array[] {
  const sum = (values: Iterable<number>) => Iterator.from(values).reduce((a, b) => a + b, 0);
  const means = rows.map(
    (row) => (sum(row) - 1 + UNRELATED.likeness * UNRELATED.questions) / (rows.length - 1 + UNRELATED.questions),
  );
  const overall = sum(means) / means.length;
  const lengths = means.map((mean) => Math.sqrt(Math.max(0.05, 1 - 2 * mean + overall)));
  return rows.map((row, i) =>
    row.map(
      (value, j) => (value - (means[i] ?? 0) - (means[j] ?? 0) + overall) / ((lengths[i] ?? 1) * (lengths[j] ?? 1)),
    ),
  );
}

/** Average-linkage clustering by the nearest-neighbour chain, which takes quadratic time. It overwrites `rows`. */
function link(rows: Float32Array[]): number[][] {
  type Group = { at: number; row: Float32Array; members: number[] };
  const live = new Set<Group>(rows.map((row, at) => ({ at, row, members: [at] })));
  const done: number[][] = [];
  const chain: Group[] = [];
  for (let group = live.values().next().value; group; group = chain.pop() ?? live.values().next().value) {
    const { row, members } = group;
    const likeness = (other?: Group) => (other ? (row[other.at] ?? 0) : ONE_SUBJECT);
    const previous = chain.at(-1);
    let nearest = previous;
    for (const other of live) if (other !== group && likeness(other) > likeness(nearest)) nearest = other;

    if (!nearest) {
      live.delete(group);
      done.push(members.sort((a, b) => a - b));
    } else if (nearest === previous) {
      chain.pop();
      live.delete(nearest);
      const share = members.length / (members.length + nearest.members.length);
      for (const other of live) {
        row[other.at] = share * likeness(other) + (1 - share) * (nearest.row[other.at] ?? 0);
        other.row[group.at] = likeness(other);
      }
      members.push(...nearest.members);
    } else chain.push(group, nearest);
  }
  return done;
}

/** The texts' indexes, a list for each subject. */
export async function cluster(texts: string[]): Promise<number[][]> {
  const rows = centred(await likenesses(texts));
  // The chain ends only if likeness is the same both ways, which rounding and a change of encoder can spoil.
  rows.forEach((row, i) => {
    for (let j = 0; j < i; j++) row[j] = rows[j]?.[i] ?? 0;
  });
  return link(rows);
}
