import { route } from "#app/access";
import { page } from "#lib/operations/verification";

export const GET = route(page, async (run, { params }) => Response.json(await run({ pageId: params.id })));
