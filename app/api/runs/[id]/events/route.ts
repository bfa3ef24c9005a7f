import { guardRoute } from "#app/access";
import { Problem } from "#lib/domain/problem";
import { eventStream } from "#lib/engine/event-stream";

export const GET = guardRoute("read", async (request, context: { params: Promise<{ id: string }> }) => {
  // EventSource cannot set a header on its first request, so a page that has rendered some events passes `after`.
  const after = request.headers.get("last-event-id") || new URL(request.url).searchParams.get("after") || "0";
  if (!/^\d{1,15}$/.test(after))
    throw new Problem("invalid", "Last-Event-ID must be the id of an event, a whole number.");
  return eventStream((await context.params).id, Number(after), request.signal);
});
