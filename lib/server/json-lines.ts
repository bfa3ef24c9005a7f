import { failureOf } from "./failure";

export const JSON_LINES_HEADERS = {
  "content-type": "application/x-ndjson",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

/**
 * Sends a line of JSON for each result as it is made, so that long work outlives a proxy's idle limit. A failure before
 * the first result is thrown, and so gets its own status. A later one is the last line.
 */
export async function jsonLinesResponse<Result>(
  results: AsyncGenerator<Result>,
  asJson: (result: Result) => unknown = (result) => result,
): Promise<Response> {
  const first = await results.next();
  async function* lines(): AsyncGenerator<unknown> {
    try {
      for (let next = first; !next.done; next = await results.next()) yield asJson(next.value);
    } catch (error) {
      const { code, message } = failureOf(error);
      yield { error: { code, message } };
    }
  }
  const pending = lines();
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await pending.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(`${JSON.stringify(value)}\n`));
    },
  });
  return new Response(body, { headers: JSON_LINES_HEADERS });
}
