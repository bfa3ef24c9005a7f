import { route } from "#app/access";
import { status } from "#lib/operations/runs";

export const GET = route(status, async (run, { params }) => Response.json(await run({ runId: params.id })));
