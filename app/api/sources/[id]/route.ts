import { route } from "#app/access";
import * as sources from "#lib/operations/sources";

export const GET = route(sources.status, async (run, { params }) => Response.json(await run({ sourceId: params.id })));

export const DELETE = route(sources.disconnect, async (run, { params, query }) =>
  Response.json(await run({ ...query, sourceId: params.id })),
);
