import { route } from "#app/access";
import { status } from "#lib/operations/verification";

export const GET = route(status, async (run, { params }) => Response.json(await run({ jobId: params.id })));
