import { guardRoute } from "#app/access";
import { revisionNumberSchema } from "#lib/domain/article/article";
import { parseInput } from "#lib/domain/problem";
import { articleJson } from "#lib/export/json";

export const GET = guardRoute<{ params: Promise<{ id: string }> }>("read", async (request, { params }) => {
  const revision = parseInput(revisionNumberSchema, new URL(request.url).searchParams.get("revision") ?? undefined);
  return Response.json(await articleJson((await params).id, revision));
});
