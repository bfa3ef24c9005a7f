import { route } from "#app/access";
import { json } from "#lib/operations/exports";

export const GET = route(json, async (run, { params, query }) =>
  Response.json(await run({ ...query, articleId: params.id })),
);
