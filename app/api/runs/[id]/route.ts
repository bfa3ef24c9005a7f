import { guardRoute } from "#app/access";
import { latestRevision } from "#db/articles/articles";
import { loadRun } from "#db/runs/runs";

export const GET = guardRoute("read", async (_request, context: { params: Promise<{ id: string }> }) => {
  const { id, status, articleId, message } = await loadRun((await context.params).id);
  return Response.json({ id, status, articleId: (await latestRevision(articleId)) ? articleId : null, message });
});
