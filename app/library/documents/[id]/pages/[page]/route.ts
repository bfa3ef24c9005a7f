import { route } from "#app/access";
import { pagePicture } from "#lib/operations/library";

export const GET = route(pagePicture, async (run, { params }) => {
  const picture = await run({ documentId: params.id, page: params.page });
  const headers = { "content-type": "image/webp", "cache-control": "private, no-cache" };
  return new Response(new Uint8Array(picture), { headers });
});
