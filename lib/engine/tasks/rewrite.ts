import { loadArticle } from "#db/articles/articles";
import type { Task } from "#lib/domain/run/run";
import { proposeRewrite } from "#lib/storm/rewrite";
import { contextFor } from "../context";
import type { Job } from "../steps";

export async function rewriteSection(job: Job, task: Extract<Task, { kind: "rewrite" }>): Promise<void> {
  const article = await loadArticle(job.run.articleId, task.revision);
  await proposeRewrite(await contextFor(job), article, task.index, task.instruction);
}
