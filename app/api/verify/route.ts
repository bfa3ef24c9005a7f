import { route } from "#app/access";
import { pages } from "#lib/operations/verify";
import { jsonLinesResponse } from "#lib/server/json-lines";
import { sentenceJson } from "#lib/verify/report";
import { inputOf } from "./input";

export const POST = route(pages, async (run, { request }) => {
  const input = await inputOf(request);
  return jsonLinesResponse(await run({ ...input, signal: request.signal }), (result) =>
    "sentence" in result ? sentenceJson(result.file, result.sentence) : result,
  );
});
