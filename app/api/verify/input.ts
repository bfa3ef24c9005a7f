import { Problem } from "#lib/domain/problem";

async function read(request: Request): Promise<object> {
  if (!request.headers.get("content-type")?.startsWith("multipart/form-data")) return request.json();
  const entries = [...(await request.formData())];
  const files = entries.flatMap(([, value]) => (typeof value === "string" ? [] : value));
  return {
    ...Object.fromEntries(entries.filter(([, value]) => typeof value === "string")),
    pages: await Promise.all(files.map(async (file) => ({ name: file.name, bytes: await file.bytes() }))),
  };
}

/** JSON, or a form whose files are the pages. */
export function inputOf(request: Request): Promise<object> {
  return read(request).catch(() => {
    throw new Problem("invalid", 'Send JSON such as {"pages": [{"name": "a.md", "text": "…"}]}, or a form of files.');
  });
}
