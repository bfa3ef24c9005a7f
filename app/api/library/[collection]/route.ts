import { route } from "#app/access";
import type { AddResult } from "#lib/domain/library/library";
import { checkFileSize } from "#lib/library/read-file";
import { upload } from "#lib/operations/library";
import { failureOf } from "#lib/server/failure";
import { JSON_LINES_HEADERS } from "#lib/server/json-lines";

/**
 * The body is one file. The answer is a result a line, sent as each file is done, so that a large zip shows progress and
 * outlives a proxy's idle limit. With `progress=true`, notes on a long file come between the results.
 */
export const POST = route(upload, async (run, { request, params, query }) => {
  checkFileSize(Number(request.headers.get("content-length")));
  const bytes = new Uint8Array(await request.arrayBuffer());
  let open: ReadableStreamDefaultController | null = null;
  const send = (lines: object[]) =>
    open?.enqueue(new TextEncoder().encode(lines.map((line) => `${JSON.stringify(line)}\n`).join("")));
  const onProgress = query.progress === "true" ? (progress: string) => send([{ progress }]) : undefined;
  const adding = await run({ ...query, collectionId: params.collection, bytes, signal: request.signal, onProgress });
  const refused = (error: unknown): AddResult[] => [
    { origin: query.origin ?? "", status: "refused", message: failureOf(error).message },
  ];
  const body = new ReadableStream({
    async pull(controller) {
      open = controller;
      const next = await adding.next().catch((error) => ({ done: false, value: refused(error) }));
      if (next.done) open?.close();
      else send(next.value);
    },
    cancel() {
      open = null;
    },
  });
  return new Response(body, { headers: JSON_LINES_HEADERS });
});
