import { runsOfArticle } from "#db/runs/runs";
import { askAsPerson } from "#lib/storm/stages/interview";
import { contextFor } from "../context";
import type { Job } from "../steps";

export async function answerQuestion(job: Job, { text }: { text: string }): Promise<void> {
  const { id, articleId, author } = job.run;
  const theirs = (await runsOfArticle(articleId)).filter(
    (run) => run.task.kind === "question" && run.author === author,
  );
  await askAsPerson(await contextFor(job), text, theirs.findIndex((run) => run.id === id) + 1);
}
