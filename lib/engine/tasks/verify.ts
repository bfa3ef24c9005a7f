import { dropFilesOfJob, pagesOfJob } from "#db/verification/jobs";
import { isProblem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { pageStep } from "#lib/domain/verification/job";
import { verifyJobPage } from "#lib/verify/jobs/verify-job-page";
import type { Ending, Job } from "../steps";

/** What is wrong with one page, and no reason to stop the others. */
const OF_ONE_PAGE = ["unreadable", "too-large", "not-found"];

/** A step for each page, so that a resumed job goes on from the first that is not finished. */
export async function verifyPages({ run, steps }: Job): Promise<Ending> {
  const pages = await pagesOfJob(run.id);
  let failed = 0;
  for (const page of pages) {
    const { name } = page;
    const { error } = await steps.step(pageStep(page.position), async ({ signal, showNote }) => {
      showNote(name);
      try {
        const pageId = await verifyJobPage(run, page, { signal, onNote: (note) => showNote(`${name}: ${note}`) });
        return { type: "page.verified", name, pageId, error: null };
      } catch (error) {
        if (!isProblem(error) || !OF_ONE_PAGE.includes(error.code)) throw error;
        return { type: "page.verified", name, pageId: null, error: error.message };
      }
    });
    if (error) failed++;
  }
  await dropFilesOfJob(run.id);
  const rest = failed ? ` ${plural(failed, "page")} could not be verified.` : "";
  return { status: "done", message: `Verified ${plural(pages.length - failed, "page")}.${rest}` };
}
