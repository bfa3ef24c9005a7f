import type { Asking } from "#components/run/ask-question";
import { readEvents } from "#db/events";
import { runsOfArticle } from "#db/runs";
import type { Research } from "#lib/domain/article";
import { viewOf } from "#lib/domain/run-view";
import { suggestQuestions } from "#lib/domain/suggest-questions";
import { askAction, resumeAction } from "./actions";

/** What "Ask a question" needs, on the run and in the research record. */
export async function askingFor(articleId: string, research: Research): Promise<Asking> {
  const asked: Asking["asked"] = [];
  for (const { id, task } of await runsOfArticle(articleId)) {
    if (task.kind === "question") asked.push({ runId: id, text: task.text, view: viewOf(await readEvents(id)) });
  }
  return { asked, suggestions: suggestQuestions(research), ask: askAction.bind(null, articleId), resume: resumeAction };
}
