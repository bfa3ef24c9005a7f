import { setImmediate } from "node:timers/promises";
import { loadCollection } from "#db/library/collections";
import { holdingOf } from "#db/library/document-versions";
import { versionsOf } from "#db/library/documents";
import { filesOfJob } from "#db/verification/jobs";
import { sourcesStateOf } from "#db/verification/page-list";
import { type PageText, type StoredSentence, saveVerifiedPage, storedText } from "#db/verification/pages";
import type { CheckOptions } from "#lib/checking/check-claims";
import { claimsOf, mapSentences, type Section } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import type { Run } from "#lib/domain/run/run";
import { hasLines, type PageRequest } from "#lib/domain/verification/verified-page";
import { pageOfDocument } from "../document-page";
import { UNCOVERED } from "../judge-by-search";
import { placeOf } from "../own-documents";
import { type Page, readPage } from "../page";
import { pageVerifier } from "../page-verifier";

type Wanted = PageRequest & { position: number };
type Read = { page: Page; text: PageText; places?: string[] };

/** The page as it is now: a document's current version, or the newest file that was handed in under its name. */
async function readWanted(run: Run, wanted: Wanted, signal?: AbortSignal): Promise<Read> {
  const { name, fromCollectionId, position } = wanted;
  if (fromCollectionId) {
    const document = (await versionsOf(fromCollectionId, name)).find(({ current }) => current);
    if (!document) throw new Problem("not-found", "It is no longer in the library.");
    const text = { documentId: document.id, bytes: null, citations: null, givenAt: Date.now() };
    const holding = await holdingOf(fromCollectionId, document.id);
    const place = holding && placeOf(holding);
    return { page: await pageOfDocument(document), text, places: place ? [place] : [] };
  }
  const [{ bytes, ...given }, stored] = [await filesOfJob(run.id, position), await storedText(wanted)];
  const isNewest = bytes && run.createdAt >= (stored?.givenAt ?? 0);
  // A corrected text is pasted without the file beside it.
  const citations = given.citations ?? stored?.citations ?? null;
  const text = isNewest ? { documentId: null, bytes, citations, givenAt: run.createdAt } : stored;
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
  const sourcesState = await sourcesStateOf(collectionId);
  const verify = await pageVerifier(collection, { ...options, contradictions: contradictionsOnly });
  const { page, text, places } = await readWanted(run, wanted, options.signal);
  const total = claimsOf(page.sections).filter(({ block }) => block.kind !== "code").length;
  if (total === 0) throw new Problem("unreadable", "It has no sentence to verify.");

  const { documentId, citations } = text;
  const verifying = await verify(page, { name, places, documentId, citations });
  const sentences: StoredSentence[] = [];
  let done = 0;
  for await (const sentence of verifying.sentences) {
    options.onNote?.(`sentence ${Math.min(++done, total)} of ${total}`);
    // Lets the worker keep its lease and hear a cancellation when every score is cached.
    await setImmediate();
    options.signal?.throwIfAborted();
    const { sentenceId, line, finding, evidence, flags, key } = sentence;
    // What only carries a citation claims nothing, but can go stale.
    if (!finding && !flags.length) continue;
    sentences.push({
      sentenceId,
      finding: finding ?? { ...UNCOVERED, reason: flags[0]?.reason ?? "", others: [] },
      flags,
      line: !fromCollectionId && hasLines(name) ? line : null,
      dismissalKey: (flags.length > 0 && key) || null,
      quotes: evidence.map(({ fact: { passageId, start, end } }) => ({ passageId, start, end })),
    });
  }
  const claims = new Set(sentences.map(({ sentenceId }) => sentenceId));
  const sections = mapSentences(withoutTitle(page), (one) => [claims.has(one.id) ? one : { ...one, leadIn: true }]);
  const content = { title: page.title, sections, heldBack: [] };
  return saveVerifiedPage(run, { ...request, ...text, sourcesState, content, sentences, warnings: verifying.warnings });
}
