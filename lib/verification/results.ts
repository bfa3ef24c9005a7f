import { readEvents } from "#db/runs/events";
import { listVerifiedPages } from "#db/verification/page-list";
import { loadVerifiedPage } from "#db/verification/pages";
import { auditRows, worstFirst } from "#lib/domain/review/audit-rows";
import { notesOn, type Review } from "#lib/domain/review/review";
import type { PageRow, PageSummary } from "#lib/domain/verification/verified-page";
import { loadAudit } from "#lib/review/reviews";
import { type Dismissal, dismissalsText } from "#lib/verify/dismissals";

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
export async function rowsOfPage(pageId: string): Promise<{ rows: PageRow[]; review: Review }> {
  const page = await loadVerifiedPage(pageId);
  const audit = await loadAudit(page);
  const rows = auditRows(audit).map((row) => {
    const evidence = row.sentence.factIds.flatMap((factId) => page.evidence[factId] ?? []);
    return { ...row, pageId, name: page.name, evidence };
  });
  return { rows, review: audit.review };
}

export const isDismissed = ({ standing, concerns }: PageRow): boolean => standing === "accepted" && concerns.length > 0;

/** The strongest contradictions that nobody has dismissed, from the pages that have most. */
export async function openContradictions(pages: PageSummary[], most: number): Promise<PageRow[]> {
  const found: PageRow[] = [];
  for (const { id } of pages.filter(({ contradictions }) => contradictions > 0).slice(0, most)) {
    const { rows } = await rowsOfPage(id);
    found.push(...rows.filter((row) => row.concerns.includes("contradicted") && !isDismissed(row)));
  }
  return worstFirst(found).slice(0, most);
}

/** The accepted flags of these pages, as the file that the `verify` command reads. */
export async function dismissalsOf(pages: PageSummary[], folder: string): Promise<string> {
  const byPath = new Map<string, Dismissal[]>();
  for (const { id, name } of pages.filter(({ dismissed }) => dismissed > 0)) {
    const { rows, review } = await rowsOfPage(id);
    const entries = rows.filter(isDismissed).map(({ sentence, result, decision }) => ({
      sentence: sentence.text,
      flag: result?.flags.map(({ reason }) => reason).join(" "),
      reason: [`Accepted by ${decision?.name}.`, ...notesOn(review, sentence.id).map(({ text }) => text)].join(" "),
      key: result?.dismissalKey ?? "",
    }));
    const path = [...folder.split(/[/\\]/).filter((part) => part && part !== "."), name].join("/");
    byPath.set(path, [...(byPath.get(path) ?? []), ...entries]);
  }
  return dismissalsText(byPath);
}
