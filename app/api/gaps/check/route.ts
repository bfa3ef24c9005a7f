import { route } from "#app/access";
import { check } from "#lib/operations/gaps";

export const POST = route(check, async (run, { query }) => {
  const queued = await run(query);
  return Response.json(queued, { status: 202, headers: { location: `/api/runs/${queued.runId}` } });
});
