import { loadArticle } from "#db/articles/articles";
import { judgeSections } from "#lib/storm/stages/judge";
import { writeArticle } from "#lib/storm/workflow";
import { contextFor } from "../context";
import type { Ending, Job } from "../steps";
import { checkRevision } from "./check";

/** Publishes the article as soon as it is written, so that it can be read while its verdicts arrive. */
export async function writeAndCheck(job: Job): Promise<Ending> {
  const { run, steps } = job;
  const context = await contextFor(job);
  const content = await writeArticle(context);
  if (!content)
    return {
      status: "no-evidence",
      message: `The sources do not cover “${run.brief.topic}”, so no article was written.`,
    };

  await steps.step("publish", async () => ({ type: "article.published", content, note: "First draft", after: 0 }));
  await checkRevision(job, await judgeSections(context, await loadArticle(run.articleId, 1)));
  return { status: "done", message: null };
}
