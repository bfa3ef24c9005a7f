import { route } from "#app/access";
import { attachment } from "#lib/export/file-name";
import { page } from "#lib/operations/exports";
import { filesOf, zipOf } from "#lib/publish/download";

export const GET = route(page, async (run, { params, query }) => {
  const publication = await run({ ...query, articleId: params.id });
  if (query.format === "json") return Response.json({ files: filesOf(publication), notes: publication.notes });
  const { name, content } = zipOf(publication);
  return new Response(content, {
    headers: { "content-type": "application/zip", "content-disposition": attachment(name) },
  });
});
