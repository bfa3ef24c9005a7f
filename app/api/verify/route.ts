import { route } from "#app/access";
import { Problem } from "#lib/domain/problem";
import { pages } from "#lib/operations/verify";
import { jsonLinesResponse } from "#lib/server/json-lines";
import { sentenceJson } from "#lib/verify/report";

async function inputOf(request: Request): Promise<object> {
  if (!request.headers.get("content-type")?.startsWith("multipart/form-data")) return request.json();
  const form = await request.formData();
  const files = [...form.values()].filter((value) => typeof value !== "string");
  return {
    collection: form.get("collection") ?? undefined,
    pages: await Promise.all(files.map(async (file) => ({ name: file.name, bytes: await file.bytes() }))),
  };
}

export const POST = route(pages, async (run, { request }) => {
  const input = await inputOf(request).catch(() => {
    throw new Problem("invalid", 'Send JSON such as {"pages": [{"name": "a.md", "text": "…"}]}, or a form of files.');
  });
  return jsonLinesResponse(await run({ ...input, signal: request.signal }), (result) =>
    "sentence" in result ? sentenceJson(result.file, result.sentence) : result,
  );
});
