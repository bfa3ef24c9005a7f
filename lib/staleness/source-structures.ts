import { type Entry, wordingKey, wordingLikeness } from "#lib/domain/review/stale";

/** A list with all that is nested in it, a table or a procedure, in one version of a document. */
export type Structure = { leadIn: Entry | undefined; members: Entry[] };

export const isParagraph = ({ unit }: Entry): boolean => unit.kind === "prose" && unit.depth === 0;

export const sameSection = (one: Entry, other: Entry): boolean =>
  one.passage === other.passage || one.passage.headings.join("\n") === other.passage.headings.join("\n");

function continues([first]: Entry[], entry: Entry): boolean {
  if (!first || !sameSection(first, entry) || first.unit.procedure !== entry.unit.procedure) return false;
  if (entry.unit.procedure !== null || entry.unit.depth > 0) return true;
  return entry.unit.kind === first.unit.kind && entry.unit.leadIn === first.unit.leadIn;
}

/** The structure that each unit is a member of, or leads into. */
export function structuresIn(entries: Entry[]): Map<Entry, Structure> {
  const structures = new Map<Entry, Structure>();
  let open: Structure | null = null;
  for (const [index, entry] of entries.entries()) {
    const { kind, procedure, leadIn } = entry.unit;
    if (!open || !continues(open.members, entry))
      open = procedure !== null || (kind !== "prose" && kind !== "code") ? { leadIn: undefined, members: [] } : null;
    if (!open) continue;
    const previous = entries[index - 1];
    if (
      previous &&
      !open.leadIn &&
      leadIn &&
      kind !== "prose" &&
      isParagraph(previous) &&
      open.members.every(isParagraph)
    ) {
      open.leadIn = previous;
      structures.set(previous, open);
    }
    open.members.push(entry);
    structures.set(entry, open);
  }
  // A procedure counts its lead-in as one of its units.
  for (const one of new Set(structures.values())) one.members = one.members.filter((entry) => entry !== one.leadIn);
  return structures;
}

const headingOf = ({ members }: Structure): string => wordingKey(members[0]?.passage.headings.at(-1) ?? "");
const nameOf = (one: Structure): string => `${headingOf(one)}\n${one.leadIn?.key ?? one.members[0]?.unit.labels}`;
const tokensIn = ({ members }: Structure) => new Set(members.flatMap(({ tokens }) => [...tokens]));

/** Of the three signs below, each worth up to 1, a successor shows more than its heading alone. */
const LEAST_LIKENESS = { named: 1.3, byContent: 0.7 };

/**
 * What became of a structure. Its heading and lead-in name it, whatever items come and go: a list whose items have all
 * moved to another list has not become that list.
 */
export function successorOf(old: Structure, before: Structure[], after: Structure[]): Structure | null {
  const otherNames = new Set(before.map(nameOf));
  otherNames.delete(nameOf(old));
  const tokens = tokensIn(old);
  let best: { one: Structure; score: number } | null = null;
  for (const one of after) {
    if (otherNames.has(nameOf(one))) continue;
    const content = wordingLikeness(tokens, tokensIn(one));
    const leadIn = old.leadIn && one.leadIn ? wordingLikeness(old.leadIn.tokens, one.leadIn.tokens) : 0;
    const score = content + leadIn + (headingOf(one) === headingOf(old) ? 1 : 0);
    const isAlike = score >= LEAST_LIKENESS.named || content >= LEAST_LIKENESS.byContent;
    if (isAlike && score > (best?.score ?? 0)) best = { one, score };
  }
  return best?.one ?? null;
}

/** The units of the items that a member is nested in. */
export function ancestorsOf({ members }: Structure, entry: Entry): Entry[] {
  const found: Entry[] = [];
  let { depth } = entry.unit;
  for (const earlier of members.slice(0, Math.max(members.indexOf(entry), 0)).reverse()) {
    if (earlier.unit.depth >= depth && earlier.unit.block !== found[0]?.unit.block) continue;
    found.unshift(earlier);
    depth = earlier.unit.depth;
  }
  return found;
}
