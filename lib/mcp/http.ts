import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Member } from "#lib/domain/accounts/access";
import { site } from "#lib/server/site";
import { mcpServer } from "./server";

/** One exchange. No session is kept, so a revoked token or a changed role holds from the next request. */
export async function answerMcp(request: Request, member: Member): Promise<Response> {
  const address = site().publicUrl ?? `http://${request.headers.get("host")}`;
  const response = await createMcpHandler(() => mcpServer({ member, site: address, local: false })).fetch(request);
  // Or a proxy holds progress back until the result.
  response.headers.set("X-Accel-Buffering", "no");
  return response;
}
