import { route } from "#app/access";
import { attachment } from "#lib/export/file-name";
import { file } from "#lib/operations/exports";

export const GET = route(file, async (run, { params, query }) => {
  const { name, contentType, content } = await run({ ...query, articleId: params.id });
  return new Response(content, { headers: { "content-type": contentType, "content-disposition": attachment(name) } });
});
