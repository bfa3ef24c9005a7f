import { route } from "#app/access";
import { checkImportSize, STORM_FILES } from "#lib/domain/article/storm-files";
import { Problem } from "#lib/domain/problem";
import { importStorm } from "#lib/operations/articles";
import { check } from "#lib/operations/review";

/** Takes a form with the folder's name as `folder`, and each of its files under that file's name. */
export const POST = route(importStorm, async (run, { request, member }) => {
  const names = Object.values(STORM_FILES);
  checkImportSize("A file", Number(request.headers.get("content-length")) / names.length);
  const form = await request.formData().catch(() => {
    throw new Problem("invalid", "Send the folder's files as multipart/form-data.");
  });
  const files = new Map<string, Uint8Array>();
  for (const name of names) {
    const file = form.get(name);
    if (file instanceof Blob) files.set(name, await file.bytes());
  }
  const imported = await run({ folder: String(form.get("folder") ?? ""), files });
  await check(member, imported);
  return Response.json(imported, { status: 201 });
});
