import { route } from "#app/access";
import * as sources from "#lib/operations/sources";

export const POST = route(sources.sync, async (run, { params, query }) => {
  const queued = await run({ ...query, sourceId: params.id });
  return Response.json(queued, { status: 202, headers: { Location: `/api/runs/${queued.runId}` } });
});
