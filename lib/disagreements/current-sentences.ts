import { versionsOf } from "#db/library/documents";
import { loadPassages, passagesOfDocument } from "#db/library/passages";
import type { Place } from "#lib/domain/disagreements/entry";
import type { Document } from "#lib/domain/library/document";
import { wordingKey } from "#lib/domain/review/stale";
import { type Evidence, evidenceAt } from "#lib/domain/run/research";
import { dismissalKey } from "#lib/verify/dismissals";

/** `moved`: the words are the same, but a title, heading or label above them is not. */
export type Current = Evidence & { moved: boolean };

type Version = { id: string | undefined; sentences: Map<string, Evidence[]> };

async function currentVersion({ id, collectionId, origin }: Document): Promise<Version> {
  const current = (await versionsOf(collectionId, origin)).find((version) => version.current);
  const passages = current && current.id !== id ? await passagesOfDocument(current.id) : [];
  const sentences = passages.flatMap((passage) => passage.units.map((unit) => evidenceAt(passage, unit)));
  return { id: current?.id, sentences: Map.groupBy(sentences, ({ fact }) => wordingKey(fact.quote)) };
}

/** Makes a function that follows a sentence into its document's current version. Null if it is no longer there. */
export function sentenceFollower(collectionId: string): (place: Place) => Promise<Current | null> {
  const versions = new Map<string, Version>();
  return async ({ passageId, start }) => {
    const [passage] = await loadPassages([passageId]);
    const unit = passage?.units.find((one) => one.start === start);
    if (!passage || !unit || passage.document.collectionId !== collectionId) return null;
    const was = evidenceAt(passage, unit);
    const version = versions.get(passage.document.id) ?? (await currentVersion(passage.document));
    versions.set(passage.document.id, version);
    if (version.id === passage.document.id) return { ...was, moved: false };

    const sameWords = version.sentences.get(wordingKey(was.fact.quote)) ?? [];
    const inPlace = sameWords.find((now) => dismissalKey([now]) === dismissalKey([was]));
    const now = inPlace ?? sameWords[0];
    return now ? { ...now, moved: !inPlace } : null;
  };
}
