import { setImmediate } from "node:timers/promises";
import { loadCollection } from "#db/library/collections";
import { versionsOf } from "#db/library/documents";
import { originsWithContent } from "#db/library/same-content";
import { fileOfJob } from "#db/verification/jobs";
import { sourcesStateOf } from "#db/verification/page-list";
import { type PageText, type StoredSentence, saveVerifiedPage, storedText } from "#db/verification/pages";
import { type CheckOptions, claimChecker } from "#lib/checking/check-claims";
import { claimsOf, mapSentences, type Section } from "#lib/domain/article/body";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { Problem } from "#lib/domain/problem";
import type { Run } from "#lib/domain/run/run";
import { hasLines, type PageRequest } from "#lib/domain/verification/verified-page";
import { collectionNames } from "#lib/library/collection-names";
import { pageOfDocument } from "#lib/verify/document-page";
import { type Page, readPage } from "#lib/verify/page";
import { settled } from "#lib/verify/settle";
import { verifyPage } from "#lib/verify/verify-page";
import { refuseEmpty } from "./given-pages";

type Wanted = PageRequest & { position: number };

/** The page as it is now: a document's current version, or the newest file that was handed in under its name. */
async function readWanted(run: Run, wanted: Wanted, signal?: AbortSignal): Promise<{ page: Page; text: PageText }> {
  const { name, fromCollectionId, position } = wanted;
  if (fromCollectionId) {
    const document = (await versionsOf(fromCollectionId, name)).find(({ current }) => current);
    if (!document) throw new Problem("not-found", "It is no longer in the library.");
    const text = { documentId: document.id, bytes: null, givenAt: Date.now() };
    return { page: await pageOfDocument(document), text };
  }
  const [bytes, stored] = [await fileOfJob(run.id, position), await storedText(wanted)];
  const isNewest = bytes && run.createdAt >= (stored?.givenAt ?? 0);
  const text = isNewest ? { documentId: null, bytes, givenAt: run.createdAt } : stored;
  if (!text?.bytes) throw new Problem("not-found", "It has been deleted.");
  return { page: await readPage({ name, bytes: text.bytes }, signal), text };
}

/** A page's first heading is mostly its title, which the desk shows above it already. */
function withoutTitle({ title, sections }: Page): Section[] {
  const [top, ...others] = sections.filter(({ level }) => level === 2);
  if (top?.heading !== title) return sections;
  return sections.map((section) => {
    if (section === top) return { ...section, heading: null, level: 1 };
    return others.length === 0 && section.level > 2 ? { ...section, level: section.level - 1 } : section;
  });
}

/** Verifies one page of a job, stores the result, and gives the page's id. */
export async function verifyJobPage(run: Run, wanted: Wanted, options: CheckOptions): Promise<string> {
  const { position: _, ...request } = wanted;
  const { name, fromCollectionId, collectionId, contradictionsOnly } = request;
  const collection = await loadCollection(collectionId);
  if (!collection) throw new Problem("not-found", "The collection that it is verified against has been deleted.");
  await refuseEmpty(collection);
  const sourcesState = await sourcesStateOf(collectionId);
  const { page, text } = await readWanted(run, wanted, options.signal);
  const total = claimsOf(page.sections).filter(({ block }) => block.kind !== "code").length;
  if (total === 0) throw new Problem("unreadable", "It has no sentence to verify.");

  const sources = {
    collectionIds: [collectionId],
    leaveOut: await originsWithContent(collectionId, page.contentHash),
    names: await collectionNames([collectionId]),
  };
  const statements = statementsOf(page);
  const sentences: StoredSentence[] = [];
  let done = 0;
  const how = { dismissed: new Set<string>(), contradictions: contradictionsOnly };
  for await (const sentence of verifyPage(page, sources, claimChecker(options))) {
    options.onNote?.(`sentence ${++done} of ${total}`);
    // Lets the worker keep its lease and hear a cancellation when every score is cached.
    await setImmediate();
    options.signal?.throwIfAborted();
    const { sentenceId, line, finding, evidence } = sentence;
    const { flags, key } = settled(sentence, statements.get(sentenceId) as Statement, how);
    if (!finding) continue;
    sentences.push({
      sentenceId,
      finding,
      flags,
      line: !fromCollectionId && hasLines(name) ? line : null,
      dismissalKey: (flags.length > 0 && key) || null,
      quotes: evidence.map(({ fact: { passageId, start, end } }) => ({ passageId, start, end })),
    });
  }
  const claims = new Set(sentences.map(({ sentenceId }) => sentenceId));
  const sections = mapSentences(withoutTitle(page), (one) => [claims.has(one.id) ? one : { ...one, leadIn: true }]);
  const content = { title: page.title, sections, heldBack: [] };
  return saveVerifiedPage(run, { ...request, ...text, sourcesState, content, sentences });
}
