import { listRuns } from "#db/runs/runs";

export const dynamic = "force-dynamic";

/** Public, for load balancers: it tells only that the database answers. */
export async function GET(): Promise<Response> {
  await listRuns(["queued"], 1);
  return Response.json({ status: "ok" });
}
