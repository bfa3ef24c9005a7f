import { route } from "#app/access";
import { audit } from "#lib/operations/exports";

export const GET = route(audit, async (run, { params }) => {
  const { name, content } = await run({ articleId: params.id });
  const headers = { "content-type": "text/csv; charset=utf-8", "cache-control": "no-store" };
  return new Response(content, { headers: { ...headers, "content-disposition": `attachment; filename="${name}"` } });
});
