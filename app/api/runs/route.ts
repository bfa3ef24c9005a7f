import { guardRoute } from "#app/access";
import { Problem } from "#lib/domain/problem";
import { queueArticle } from "#lib/engine/queue";
import { requestedBrief } from "#lib/engine/requested-brief";

export const POST = guardRoute("write", async (request, _context, member) => {
  const body: unknown = await request.json().catch(() => {
    throw new Problem("invalid", 'The body must be JSON, such as {"topic": "Refunds"}.');
  });
  const { id } = await queueArticle(await requestedBrief(body), { author: member.name });
  return Response.json({ id }, { status: 202, headers: { Location: `/api/runs/${id}` } });
});
