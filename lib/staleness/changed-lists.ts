import type { Block, Sentence } from "#lib/domain/article/body";
import { type Entry, followQuote } from "#lib/domain/review/stale";
import { evidenceIn, type Outcome } from "./outcomes";
import { ancestorsOf, isParagraph, type Structure } from "./source-structures";
import type { Versions } from "./versions";

/** An article's list, table or procedure, from block `from` up to but without `to`, whose source has changed. */
export type ChangedList = {
  from: number;
  to: number;
  old: Structure;
  now: Structure;
  versions: Versions;
  /** The members of `now` that it is to hold, in the source's order. */
  wanted: Entry[];
};

const isRow = ({ kind }: { kind: string }) => kind === "row";

/** The members that the old structure had no counterpart of. */
function gainedBy(old: Structure, now: Structure, { before }: Versions): Entry[] {
  const keys = new Set(now.members.map(({ key }) => key));
  const reworded = old.members.filter(({ key }) => !keys.has(key));
  const kept = new Set(old.members.map(({ key }) => key));
  const counterparts = new Set(reworded.flatMap((entry) => followQuote(evidenceIn(entry), before, now.members).run));
  return now.members.filter((entry) => !kept.has(entry.key) && !counterparts.has(entry));
}

/**
 * A procedure, or a list of which the article held the greater part, takes all that its source has gained. An excerpt
 * takes only what has moved into it, and the new neighbours of an item that has been split. Every item brings its parents.
 */
function wantedOf(old: Structure, now: Structure, own: Outcome[], arrived: Set<Entry>, versions: Versions): Entry[] {
  const successors = own.flatMap((outcome) => outcome.successors);
  const blocksOf = (entries: Entry[]) => new Set(entries.map(({ unit }) => unit.block));
  const held = blocksOf(successors.flatMap((one) => one.old).filter((entry) => old.members.includes(entry)));
  const isWhole = held.size * 2 > blocksOf(old.members).size;
  const followed = new Set(successors.flatMap(({ run }) => run));
  const kept = now.members.filter((entry) => followed.has(entry) || arrived.has(entry));
  const parents = new Set(kept.flatMap((entry) => ancestorsOf(now, entry)));
  const gained = new Set(gainedBy(old, now, versions));
  const isSplit = (entry: Entry) =>
    ancestorsOf(now, entry).some((parent) => parents.has(parent) && versions.isNew(parent));
  const isStep = (entry: Entry) => entry.unit.procedure !== null && !isParagraph(entry);
  const wanted = now.members.filter(
    (entry) => kept.includes(entry) || isStep(entry) || (gained.has(entry) && (isWhole || isSplit(entry))),
  );
  const all = new Set([...wanted, ...wanted.flatMap((entry) => ancestorsOf(now, entry))]);
  return now.members.filter((entry) => all.has(entry));
}

/** The lists of a section that have to be built again. `arrived` holds the cited units that have moved. */
export function changedLists(blocks: Block[], outcomes: Map<Sentence, Outcome>, arrived: Set<Entry>): ChangedList[] {
  const outcomesIn = (some: Block[]) =>
    some.flatMap(({ sentences }) => sentences.flatMap((one) => outcomes.get(one) ?? []));
  const sources = blocks.map((block) => {
    const { old: [entry] = [], versions } = outcomesIn([block]).flatMap(({ successors }) => successors)[0] ?? {};
    const old = versions?.structureOf(entry);
    // A writer may have made a table of a list, or a paragraph of either. Those are mended sentence by sentence.
    const mirrors =
      entry && (block.kind !== "prose" || block.depth > 0) && !isParagraph(entry) && isRow(entry.unit) === isRow(block);
    return mirrors && old && versions ? { old, versions } : null;
  });
  const lists: ChangedList[] = [];
  for (let from = 0; from < blocks.length; from++) {
    const { old, versions } = sources[from] ?? {};
    const now = old && versions?.successorOf(old);
    if (!old || !versions || !now) continue;
    let to = sources.findLastIndex((source) => source?.old === old) + 1;
    while ((blocks[to]?.depth ?? 0) > (blocks[from]?.depth ?? 0)) to++;
    const own = outcomesIn(blocks.slice(from, to));
    const wanted = wantedOf(old, now, own, arrived, versions);
    const held = new Set(own.flatMap(({ successors }) => successors.flatMap(({ run }) => run)));
    if (own.some(({ action }) => action !== "leave") || wanted.some((entry) => !held.has(entry)))
      lists.push({ from, to, old, now, versions, wanted });
    from = to - 1;
  }
  return lists;
}
