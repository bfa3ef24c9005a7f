import { route } from "#app/access";
import { entryJson } from "#lib/disagreements/report";
import * as disagreements from "#lib/operations/disagreements";

export const GET = route(disagreements.list, async (run, { query, member }) => {
  const { run: last, documents, compared } = await disagreements.progress(member, query);
  const progress = { runId: last?.id ?? null, status: last?.status ?? null, documents, compared };
  return Response.json({ ...progress, disagreements: (await run(query)).map(entryJson) });
});

export const POST = route(disagreements.compare, async (run, { query }) => {
  const queued = await run(query);
  return Response.json(queued, { status: 202, headers: { Location: `/api/runs/${queued.runId}` } });
});

export const DELETE = route(disagreements.stop, async (run, { query }) => {
  await run(query);
  return new Response(null, { status: 204 });
});
