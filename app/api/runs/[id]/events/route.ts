import { route } from "#app/access";
import { follow } from "#lib/operations/runs";

// EventSource cannot set a header on its first request, so a page that has rendered some events passes `after`.
export const GET = route(follow, (run, { request: { headers, signal }, params, query }) =>
  run({ runId: params.id, after: headers.get("last-event-id") || query.after || "0", signal }),
);
