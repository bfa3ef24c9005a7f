import { route } from "#app/access";
import { checkQuestionFileSize } from "#lib/domain/gaps/question";
import { add, forExpert, preview, report } from "#lib/operations/gaps";

export const GET = route(report, async (run, { query, member }) => {
  if (query.format !== "csv") return Response.json(await run(query));
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": 'attachment; filename="questions-for-an-expert.csv"',
  };
  return new Response(await forExpert(member, query), { headers });
});

/** Takes the file as the body. Without a name, its media type tells a table from a list. */
export const POST = route(add, async (run, { request, query, member }) => {
  checkQuestionFileSize(Number(request.headers.get("content-length")));
  const name = request.headers.get("content-type")?.startsWith("text/csv") ? "questions.csv" : undefined;
  const input = { name, ...query, bytes: await request.bytes() };
  if (query.preview === "true") return Response.json(await preview(member, input));
  const added = await run(input);
  return Response.json(added, { status: 202, headers: { location: `/api/runs/${added.runId}` } });
});
