import { loadArticle } from "#db/articles/articles";
import { saveFinding } from "#db/articles/findings";
import { judgeSections } from "#lib/storm/stages/judge";
import { reviewFlags } from "#lib/storm/stages/second-opinion";
import { writeArticle } from "#lib/storm/workflow";
import { contextFor } from "../context";
import type { Ending, Job } from "../steps";
import { checkRevision } from "./check";

/** Publishes the article as soon as it is written, so that it can be read while its verdicts arrive. */
export async function writeAndCheck(job: Job): Promise<Ending> {
  const { run, steps } = job;
  const context = await contextFor(job);
  const written = await writeArticle(context);
  if ("uncovered" in written) return { status: "no-evidence", message: written.uncovered };

  await steps.step("publish", async ({ warn }) => {
    for (const warning of written.warnings) warn(warning);
    return { type: "article.published", content: written.content, note: "First draft", after: 0 };
  });
  const doubts = await judgeSections(context, await loadArticle(run.articleId, 1));
  await checkRevision(job, doubts);

  const checked = await loadArticle(run.articleId, 1);
  const doubted = doubts.map(({ sentenceId }) => sentenceId);
  for (const { sentenceId, reason } of await reviewFlags(context, checked, doubted)) {
    const finding = checked.findings[sentenceId];
    const cleared = finding && { ...finding, cleared: reason };
    if (cleared) await saveFinding(run.articleId, sentenceId, cleared);
  }
  return { status: "done", message: null };
}
