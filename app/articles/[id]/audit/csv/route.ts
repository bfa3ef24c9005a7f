import { guardRoute } from "#app/access";
import { loadArticle } from "#db/articles/articles";
import { auditCsv } from "#lib/review/csv";

export const GET = guardRoute<{ params: Promise<{ id: string }> }>("read", async (_request, { params }) => {
  const article = await loadArticle((await params).id);
  return new Response(await auditCsv(article), {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="audit-${article.id}-revision-${article.number}.csv"`,
      "cache-control": "no-store",
    },
  });
});
