import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { deleteArticle } from "#db/articles/articles";
import { packageFolder } from "#db/folders";
import { countDocuments, listDocuments } from "#db/library/library-overview";
import { moveRun } from "#db/runs/runs";
import { deleteJob, type JobPage, loadJob, queueJob } from "#db/verification/jobs";
import { listVerifiedPages } from "#db/verification/page-list";
import { loadVerifiedPage } from "#db/verification/pages";
import { Problem } from "#lib/domain/problem";
import { isUnderway } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { JOB_LIMITS } from "#lib/domain/verification/job";
import { MOST_QUEUED_RUNS } from "#lib/engine/queue";
import { collectionNamed } from "#lib/library/collection-named";
import { addSample } from "#lib/library/sample";
import { checkPageCount, chosenOrigins, refuseEmpty, unpacked } from "#lib/verify/jobs/given-pages";
import { jobJson, pageJson } from "#lib/verify/jobs/json";
import { dismissalsOf } from "#lib/verify/jobs/results";
import { flag, id, operation } from "./operation";

const DOCUMENTS_OFFERED = 100;
const SAMPLE_PAGE = "leaving-larkspur.md";

const ofJob = { jobId: id };
const ofPage = { pageId: id };

const given = z
  .object({
    /** Its ending tells the format. */
    name: z.string().trim().min(1).max(JOB_LIMITS.name),
    text: z.string().optional(),
    bytes: z.instanceof(Uint8Array).optional(),
  })
  .refine(({ text, bytes }) => (text === undefined) !== (bytes === undefined), "Give each page as text or as a file");

function queue(pages: JobPage[], author: string, requestKey?: string): Promise<string> {
  checkPageCount(pages.length);
  const title = pages.length === 1 ? (pages[0]?.name ?? "") : plural(pages.length, "page");
  return queueJob(pages, { title, author, requestKey }, MOST_QUEUED_RUNS);
}

/** Gives the job's id. `documents` are origins in the collection `from`, which is by default `collection` itself. */
export const start = operation(
  "write",
  {
    collection: z.string().default("default"),
    pages: z.array(given).default([]),
    from: z.string().optional(),
    documents: z.union([z.literal("all"), z.array(z.string())], 'Give a list of origins, or "all"').default([]),
    contradictions: flag.default(false),
  },
  async ({ pages, from, documents, contradictions, ...input }, member) => {
    const collection = await collectionNamed(input.collection);
    await refuseEmpty(collection);
    const holder = from === undefined ? collection : await collectionNamed(from);
    const how = { collectionId: collection.id, contradictionsOnly: contradictions };
    const files = await unpacked(
      pages.map(({ name, text = "", bytes }) => ({ name, bytes: bytes ?? Buffer.from(text) })),
    );
    const wanted = [
      ...files.map((file) => ({ ...how, ...file, fromCollectionId: "" })),
      ...(await chosenOrigins(holder, documents)).map((name) => ({ ...how, name, fromCollectionId: holder.id })),
    ];
    return queue(wanted, member.name);
  },
);

/** The documents of a collection to choose from, by words of their title or path. */
export const documents = operation("write", { collection: z.string(), name: z.string().max(300) }, async (input) => {
  const filter = {
    collectionId: (await collectionNamed(input.collection)).id,
    removed: false,
    name: input.name.trim(),
  };
  return { documents: await listDocuments(filter, 0, DOCUMENTS_OFFERED), matching: await countDocuments(filter) };
});

/** Verifies one page again, or without `pageId` each whose text or sources have changed. Gives the job's id. */
export const again = operation(
  "write",
  { pageId: id.optional(), contradictionsOnly: flag.optional() },
  async ({ pageId, ...change }, member) => {
    const pages = pageId
      ? [await loadVerifiedPage(pageId)]
      : (await listVerifiedPages()).filter(({ changed, collection }) => changed && collection);
    if (pages.length === 0)
      throw new Problem("conflict", "No page has changed since it was verified, nor its sources.");
    const wanted = pages
      .slice(0, JOB_LIMITS.pages)
      .map(({ name, fromCollectionId, collectionId, contradictionsOnly }) => ({
        ...{ name, fromCollectionId, collectionId },
        contradictionsOnly: change.contradictionsOnly ?? contradictionsOnly,
      }));
    return queue(wanted, member.name);
  },
);

/** Adds the sample handbook, and verifies a page that has drifted from it. Gives the job's id. */
export const trySample = operation("write", { requestKey: id }, async ({ requestKey }, { name }) => {
  const bytes = await readFile(join(packageFolder(), "samples", "pages", SAMPLE_PAGE));
  const page = { name: SAMPLE_PAGE, bytes, fromCollectionId: "", contradictionsOnly: false };
  return queue([{ ...page, collectionId: await addSample() }], name, requestKey);
});

export const status = operation("read", ofJob, async ({ jobId }) => jobJson(await loadJob(jobId)));

export const page = operation("read", ofPage, ({ pageId }) => pageJson(pageId));

/** Unlike an article's run, a job goes on after a cancel too. */
export const resume = operation("write", ofJob, async ({ jobId }) => {
  const { status } = await loadJob(jobId);
  if (!(await moveRun(jobId, ["cancelled", "paused", "failed"], "queued")))
    throw new Problem("conflict", `This job is ${status}, so there is nothing to resume.`);
});

/** Forgets a stopped job, with the files that it had not come to. */
export const discard = operation("write", ofJob, async ({ jobId }) => {
  if (isUnderway((await loadJob(jobId)).status)) throw new Problem("conflict", "This job is at work. Cancel it first.");
  await deleteJob(jobId);
});

export const remove = operation("write", ofPage, async ({ pageId }) => {
  await deleteArticle((await loadVerifiedPage(pageId)).id);
});

/** Of one page, of those verified against a collection, or of all. */
export const dismissals = operation(
  "read",
  { page: id.optional(), collection: z.string().optional() },
  async ({ page, collection }) => {
    const against = collection ? await collectionNamed(collection) : null;
    const pages = await listVerifiedPages(page ? [(await loadVerifiedPage(page)).id] : undefined);
    return dismissalsOf(pages.filter(({ collectionId }) => !against || collectionId === against.id));
  },
);
