import { route } from "#app/access";
import { start } from "#lib/operations/verification";
import { inputOf } from "../input";

export const POST = route(start, async (run, { request }) => {
  const id = await run(await inputOf(request));
  return Response.json({ id }, { status: 202, headers: { Location: `/api/verify/jobs/${id}` } });
});
