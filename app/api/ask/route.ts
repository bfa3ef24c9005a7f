import { PassThrough } from "node:stream";
import { route } from "#app/access";
import type { AnswerProgress } from "#lib/domain/ask/answer";
import { Problem } from "#lib/domain/problem";
import { question } from "#lib/operations/ask";
import { jsonLinesResponse } from "#lib/server/json-lines";

/** Lines of progress, and then the answer. */
export const POST = route(question, async (run, { request }) => {
  const input = await request.json().catch(() => {
    throw new Problem("invalid", 'Send JSON such as {"question": "…", "collection": "default"}.');
  });
  async function* lines(): AsyncGenerator<object> {
    const progress = new PassThrough({ objectMode: true });
    const answer = run({
      ...input,
      signal: request.signal,
      onProgress: (line: AnswerProgress) => progress.write(line),
    });
    const end = () => progress.end();
    answer.then(end, end);
    yield* progress;
    yield await answer;
  }
  return jsonLinesResponse(lines());
});
