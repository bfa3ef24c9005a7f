import { route } from "#app/access";
import { answerMcp } from "#lib/mcp/http";
import * as team from "#lib/operations/team";

// Each tool then asks for the permission of its own operation.
export const POST = route(team.me, async (run, { request }) => answerMcp(request, await run({})));
