import { route } from "#app/access";
import { update } from "#lib/operations/staleness";

export const POST = route(update, async (run, { params }) => {
  const id = await run({ articleId: params.id });
  return Response.json({ id }, { status: 202, headers: { Location: `/api/runs/${id}` } });
});
