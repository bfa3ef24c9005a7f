import { listVerifiedPages } from "#db/verification/page-list";
import type { Verification } from "#lib/domain/verification/job";
import type { PageSummary } from "#lib/domain/verification/verified-page";
import { isDismissed, resultsOfJob, rowsOfPage } from "./results";

function summaryJson({ id, name, title, collection, state, openFlags, contradictions, dismissed }: PageSummary) {
  return { id, name, title, collection, state, openFlags, contradictions, dismissed };
}

/** A job as the HTTP API gives it. It passes once every page has been verified and has no open flag. */
export async function jobJson({ id, status, message, total, finished }: Verification) {
  const { pages, failures } = await resultsOfJob(id);
  const passed = status === "done" && pages.length === total && pages.every(({ openFlags }) => openFlags === 0);
  return { id, status, message, total, finished, passed, pages: pages.map(summaryJson), failures };
}

/** A page with its sentences, whose fields are those of `verify --json`. */
export async function pageJson(pageId: string) {
  const { rows, warnings } = await rowsOfPage(pageId);
  const sentences = rows.map((row) => ({
    line: row.result?.line ?? null,
    text: row.sentence.text,
    verdict: row.finding?.verdict,
    flagged: row.concerns.length > 0 && !isDismissed(row),
    dismissed: isDismissed(row),
    reason: row.result?.flags.map(({ reason }) => reason).join(" ") || row.finding?.reason,
    evidence: row.evidence.map(({ passage, fact }) => ({ origin: passage.document.origin, quote: fact.quote })),
  }));
  return { ...(await listVerifiedPages([pageId])).map(summaryJson)[0], warnings, sentences };
}
