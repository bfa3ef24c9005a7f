import { act } from "#app/act";
import type { Asking } from "#components/run/steering/ask-question";
import { readEvents } from "#db/runs/events";
import { runsOfArticle } from "#db/runs/runs";
import type { Research } from "#lib/domain/article/article";
import { viewOf } from "#lib/domain/run/run-view";
import { suggestQuestions } from "#lib/domain/run/suggest-questions";

/** What "Ask a question" needs, on the run and in the research record. */
export async function askingFor(articleId: string, research: Research): Promise<Asking> {
  const asked: Asking["asked"] = [];
  for (const { id, task } of await runsOfArticle(articleId)) {
    if (task.kind === "question") asked.push({ runId: id, text: task.text, view: viewOf(await readEvents(id)) });
  }
  return {
    asked,
    suggestions: suggestQuestions(research),
    ask: act("runs.ask", { articleId }, "text"),
    resume: act("runs.resume", {}, "runId"),
  };
}
