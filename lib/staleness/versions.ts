import { passagesOfDocument } from "#db/library/passages";
import { ALIKE, type Entry, readUnits, wordingLikeness } from "#lib/domain/review/stale";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { type Structure, structuresIn, successorOf } from "./source-structures";

/** The version of a document that was quoted and the one that stands now, read once for all its facts. */
export type Versions = {
  before: Entry[];
  /** Empty if the document has been removed. */
  after: Entry[];
  structureOf(entry: Entry | undefined): Structure | undefined;
  successorOf(old: Structure): Structure | null;
  isNew(entry: Entry): boolean;
  /** The vanished unit that a new one reads like, if it is only a rewording. */
  formerWording(entry: Entry): Entry | undefined;
  /** A fact's own units in the old version. */
  entriesOf(evidence: Evidence): Entry[];
};

export async function loadVersions(documentId: string, newDocumentId: string | null): Promise<Versions> {
  const before = readUnits(await passagesOfDocument(documentId));
  const after = readUnits(newDocumentId ? await passagesOfDocument(newDocumentId) : []);
  const [was, is] = [structuresIn(before), structuresIn(after)];
  const [oldKeys, newKeys] = [new Set(before.map(({ key }) => key)), new Set(after.map(({ key }) => key))];
  const vanished = before.filter(({ key }) => !newKeys.has(key));
  const byPassage = Map.groupBy(before, ({ passage }) => passage.id);
  const successors = new Map<Structure, Structure | null>();
  return {
    before,
    after,
    structureOf: (entry) => entry && (was.get(entry) ?? is.get(entry)),
    successorOf(old) {
      if (!successors.has(old))
        successors.set(old, successorOf(old, [...new Set(was.values())], [...new Set(is.values())]));
      return successors.get(old) ?? null;
    },
    isNew: ({ key }) => !oldKeys.has(key),
    formerWording: ({ tokens }) =>
      vanished
        .filter((old) => wordingLikeness(old.tokens, tokens) >= ALIKE)
        .sort((one, other) => wordingLikeness(other.tokens, tokens) - wordingLikeness(one.tokens, tokens))[0],
    entriesOf(evidence) {
      const starts = unitsOf(evidence).map(({ start }) => start);
      return (byPassage.get(evidence.passage.id) ?? []).filter(({ unit }) => starts.includes(unit.start));
    },
  };
}
