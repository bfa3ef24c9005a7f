import { route } from "#app/access";
import { Problem } from "#lib/domain/problem";
import { claims } from "#lib/operations/verify";
import { jsonLinesResponse } from "#lib/server/json-lines";

export const POST = route(claims, async (run, { request }) => {
  const input = await request.json().catch(() => {
    throw new Problem("invalid", 'Send JSON such as {"claims": [{"id": 1, "claim": "…", "evidence": "…"}]}.');
  });
  return jsonLinesResponse(await run({ ...input, signal: request.signal }));
});
