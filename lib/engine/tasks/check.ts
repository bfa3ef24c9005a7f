import type { EventOf } from "#lib/domain/run/events";
import { checkArticle } from "#lib/review/check-article";
import type { Job } from "../steps";

/** Gives a verdict to each sentence of the latest revision that has none. */
export async function checkRevision(
  { run, steps }: Job,
  doubts: EventOf<"section.judged">["doubts"] = [],
): Promise<void> {
  await steps.step("check", async ({ signal, showNote }) => {
    await checkArticle(run.articleId, { signal, doubts, onNote: showNote });
    return { type: "article.checked" };
  });
}
