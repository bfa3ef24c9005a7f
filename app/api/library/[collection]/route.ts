import { route } from "#app/access";
import type { AddResult } from "#lib/domain/library/library";
import { checkFileSize } from "#lib/library/read-file";
import { upload } from "#lib/operations/library";
import { failureOf } from "#lib/server/failure";

/** A result a line, sent as each file is done, so that a large zip shows progress and outlives a proxy's idle limit. */
function streamed(origin: string, adding: AsyncGenerator<AddResult[]>): Response {
  const lines = (results: AddResult[]) =>
    new TextEncoder().encode(results.map((result) => `${JSON.stringify(result)}\n`).join(""));
  const body = new ReadableStream({
    async pull(controller) {
      const next = await adding
        .next()
        .catch((error) => ({ done: false, value: [{ origin, status: "refused", message: failureOf(error).message }] }));
      if (next.done) controller.close();
      else controller.enqueue(lines(next.value as AddResult[]));
    },
  });
  const headers = {
    "content-type": "application/x-ndjson",
    "cache-control": "no-cache, no-transform",
    "x-accel-buffering": "no",
  };
  return new Response(body, { headers });
}

/** The body is one file. */
export const POST = route(upload, async (run, { request, params, query }) => {
  checkFileSize(Number(request.headers.get("content-length")));
  const bytes = new Uint8Array(await request.arrayBuffer());
  return streamed(
    query.origin ?? "",
    await run({ ...query, collectionId: params.collection, bytes, signal: request.signal }),
  );
});
