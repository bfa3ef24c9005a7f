import { guardRoute } from "#app/access";
import { createRun } from "#db/runs";
import { Problem } from "#lib/domain/problem";
import { MOST_QUEUED_RUNS } from "#lib/engine/queue";
import { requestedBrief } from "#lib/engine/requested-brief";

export const POST = guardRoute("write", async (request, _context, member) => {
  const body: unknown = await request.json().catch(() => {
    throw new Problem("invalid", 'The body must be JSON, such as {"topic": "Refunds"}.');
  });
  const run = { task: { kind: "article" as const }, brief: await requestedBrief(body), author: member.name };
  const { id } = await createRun(run, MOST_QUEUED_RUNS);
  return Response.json({ id }, { status: 202, headers: { Location: `/api/runs/${id}` } });
});
