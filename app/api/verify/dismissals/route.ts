import { route } from "#app/access";
import { dismissals } from "#lib/operations/verification";
import { DISMISSALS_FILE } from "#lib/verify/dismissals";

const HEADERS = {
  "content-type": "application/yaml; charset=utf-8",
  "cache-control": "no-store",
  "content-disposition": `attachment; filename="${DISMISSALS_FILE}"`,
};

export const GET = route(dismissals, async (run, { query }) => new Response(await run(query), { headers: HEADERS }));
