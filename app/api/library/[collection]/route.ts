import { z } from "zod";
import { guardRoute } from "#app/access";
import { requireCollection } from "#db/library/collections";
import type { AddResult } from "#lib/domain/library/library";
import { parseInput } from "#lib/domain/problem";
import { refusal } from "#lib/library/add-file";
import { addUpload } from "#lib/library/add-upload";
import { addVersion } from "#lib/library/add-version";
import { checkFileSize } from "#lib/library/read-file";
import { failureOf } from "#lib/server/failure";

const path = z.string().min(1).max(1000).normalize("NFC");
const querySchema = z.object({
  origin: path.refine((origin) => !/(?:^|\/)\.{0,2}(?:\/|$)/.test(origin), "must be a path such as billing/refunds.md"),
  folder: path.optional(),
  /** The document that this file is a new version of. */
  document: z.string().optional(),
  replace: z.stringbool().default(false),
  preview: z.stringbool().default(false),
});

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
export const POST = guardRoute("write", async (request, { params }) => {
  const { id: collectionId } = await requireCollection((await params).collection ?? "");
  const { origin, folder, document, ...flags } = parseInput(
    querySchema,
    Object.fromEntries(new URL(request.url).searchParams),
  );
  checkFileSize(Number(request.headers.get("content-length")));
  const bytes = new Uint8Array(await request.arrayBuffer());
  async function* adding(): AsyncGenerator<AddResult[]> {
    if (!document) yield* addUpload({ origin, folder, bytes }, { collectionId, ...flags, signal: request.signal });
    else
      yield await addVersion(collectionId, document, { name: origin, bytes }).catch((error) => [
        refusal(origin, error),
      ]);
  }
  return streamed(origin, adding());
});
