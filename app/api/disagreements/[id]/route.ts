import { route } from "#app/access";
import { Problem } from "#lib/domain/problem";
import * as disagreements from "#lib/operations/disagreements";

export const PUT = route(disagreements.settle, async (run, { request, params, query }) => {
  const body: object = await request.json().catch(() => {
    throw new Problem("invalid", 'The body must be JSON, such as {"right": "both"}.');
  });
  await run({ ...query, ...body, id: params.id });
  return new Response(null, { status: 204 });
});

export const DELETE = route(disagreements.reopen, async (run, { params, query }) => {
  await run({ ...query, id: params.id });
  return new Response(null, { status: 204 });
});
