import { route } from "#app/access";
import { Problem } from "#lib/domain/problem";
import * as runs from "#lib/operations/runs";

export const POST = route(runs.request, async (run, { request }) => {
  const body: unknown = await request.json().catch(() => {
    throw new Problem("invalid", 'The body must be JSON, such as {"topic": "Refunds"}.');
  });
  const id = await run(body);
  return Response.json({ id }, { status: 202, headers: { Location: `/api/runs/${id}` } });
});
