import { act } from "#app/act";
import type { Asking } from "#components/run/steering/ask-question";
import { runsOfArticle } from "#db/runs/runs";
import type { Research } from "#lib/domain/article/article";
import { suggestQuestions } from "#lib/domain/run/suggest-questions";
import { taskControls, taskOf } from "./tasks";

/** What "Ask a question" needs, on the run and in the research record. */
export async function askingFor(articleId: string, research: Research): Promise<Asking> {
  const asked: Asking["asked"] = [];
  for (const run of await runsOfArticle(articleId)) {
    if (run.task.kind === "question") asked.push({ ...(await taskOf(run)), text: run.task.text });
  }
  return {
    articleId,
    asked,
    suggestions: suggestQuestions(research),
    ask: act("runs.ask", { articleId }, "text"),
    controls: taskControls(),
  };
}
