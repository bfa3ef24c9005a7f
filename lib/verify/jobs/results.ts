import { readEvents } from "#db/runs/events";
import { listVerifiedPages, rankContradictions } from "#db/verification/page-list";
import { loadVerifiedPage } from "#db/verification/pages";
import { auditRows } from "#lib/domain/review/audit-rows";
import { notesOn, type Review } from "#lib/domain/review/review";
import type { PageRow, PageSummary } from "#lib/domain/verification/verified-page";
import { loadAudit } from "#lib/review/reviews";
import { type Dismissal, dismissalsText } from "../dismissals";

/** What a job has come to so far: its pages as they stand now, worst first, and those that it could not verify. */
export async function resultsOfJob(
  jobId: string,
): Promise<{ pages: PageSummary[]; failures: { name: string; error: string }[] }> {
  const steps = (await readEvents(jobId)).filter((event) => event.type === "page.verified");
  return {
    pages: await listVerifiedPages(steps.flatMap(({ pageId }) => pageId ?? [])),
    failures: steps.flatMap(({ name, error }) => (error ? { name, error } : [])),
  };
}

/** The sentences that claim something, in reading order. */
export async function rowsOfPage(pageId: string): Promise<{ rows: PageRow[]; review: Review; warnings: string[] }> {
  const page = await loadVerifiedPage(pageId);
  const audit = await loadAudit(page);
  const rows = auditRows(audit).map((row) => {
    const evidence = row.sentence.factIds.flatMap((factId) => page.evidence[factId] ?? []);
    return { ...row, pageId, name: page.name, evidence };
  });
  return { rows, review: audit.review, warnings: page.warnings };
}

export const isDismissed = ({ standing, concerns }: PageRow): boolean => standing === "accepted" && concerns.length > 0;

/** A stretch of the pages' open contradictions, the strongest first. */
export async function openContradictions(pages: PageSummary[], from: number, to: number): Promise<PageRow[]> {
  const ranked = await rankContradictions(
    pages.map(({ id }) => id),
    from,
    to - from,
  );
  const rows = new Map<string, PageRow[]>();
  for (const { pageId } of ranked) if (!rows.has(pageId)) rows.set(pageId, (await rowsOfPage(pageId)).rows);
  return ranked.flatMap(
    ({ pageId, sentenceId }) => rows.get(pageId)?.find(({ sentence }) => sentence.id === sentenceId) ?? [],
  );
}

/** The accepted flags of these pages, as the file that the `verify` command reads. */
export async function dismissalsOf(pages: PageSummary[]): Promise<string> {
  const byPath = new Map<string, Dismissal[]>();
  for (const { id, name } of pages.filter(({ dismissed }) => dismissed > 0)) {
    const { rows, review } = await rowsOfPage(id);
    const entries = rows.filter(isDismissed).map(({ sentence, result, decision }) => ({
      sentence: sentence.text,
      flag: result?.flags.map(({ kind, reason }) => `${kind}: ${reason}`).join(" "),
      reason: [`Accepted by ${decision?.name}.`, ...notesOn(review, sentence.id).map(({ text }) => text)].join(" "),
      key: result?.dismissalKey ?? "",
    }));
    byPath.set(name, [...(byPath.get(name) ?? []), ...entries]);
  }
  return dismissalsText(byPath);
}
