import { z } from "zod";
import { guardRoute } from "#app/access";
import { revisionNumberSchema } from "#lib/domain/article/article";
import { parseInput } from "#lib/domain/problem";
import { exportArticle, exportFormatSchema } from "#lib/export/export-article";
import { attachment } from "#lib/export/file-name";

const querySchema = z.object({
  format: exportFormatSchema.default("md"),
  revision: revisionNumberSchema,
  citations: z.stringbool().default(true),
});

export const GET = guardRoute<{ params: Promise<{ id: string }> }>("read", async (request, { params }) => {
  const query = parseInput(querySchema, Object.fromEntries(new URL(request.url).searchParams));
  const { name, contentType, content } = await exportArticle((await params).id, query);
  return new Response(content, { headers: { "content-type": contentType, "content-disposition": attachment(name) } });
});
