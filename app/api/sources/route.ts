import { route } from "#app/access";
import { Problem } from "#lib/domain/problem";
import * as sources from "#lib/operations/sources";

export const GET = route(sources.list, async (run, { query }) => Response.json({ sources: await run(query) }));

export const POST = route(sources.connect, async (run, { request }) => {
  const body: unknown = await request.json().catch(() => {
    throw new Problem("invalid", 'The body must be JSON, such as {"address": "https://example.com/sitemap.xml"}.');
  });
  const connected = await run(body);
  return Response.json(connected, { status: 202, headers: { Location: `/api/sources/${connected.id}` } });
});
