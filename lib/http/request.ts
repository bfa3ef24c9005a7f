import type { Response } from "undici";
import { messageOf, Problem } from "#lib/domain/problem";
import manifest from "../../package.json" with { type: "json" };

export function userAgent(contact: string): string {
  return `Stormdesk/${manifest.version} ${contact ? `(${contact}) ` : ""}Node.js/${process.versions.node}`;
}

/** Counts after decompression, so a small download cannot unpack past the limit. */
export async function readBody(response: Response, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = () => new Problem("too-large", `It is larger than ${maxBytes / 2 ** 20} MB.`);
  if (Number(response.headers.get("content-length")) > maxBytes) {
    await response.body?.cancel();
    throw tooLarge();
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return new Uint8Array(Buffer.concat(chunks));
}

const CAUSES: Record<string, string> = {
  ENOTFOUND: "its host name is not known",
  EAI_AGAIN: "its host name could not be looked up",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection broke",
  UND_ERR_SOCKET: "the connection broke",
  UND_ERR_HEADERS_TIMEOUT: "it did not answer in time",
  UND_ERR_CONNECT_TIMEOUT: "it did not answer in time",
};

/** `fetch` says only "fetch failed"; what went wrong is its cause. */
export function networkCause(error: unknown): string {
  if (error instanceof Error && error.name === "TimeoutError") return "it did not answer in time";
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  return CAUSES[code] ?? (messageOf(cause) || code);
}

/** How long a reply asks us to wait, if it does. */
export function retryAfterMs(headers: Record<string, string | undefined>): number | null {
  const { "retry-after-ms": exact, "retry-after": rough = "" } = headers;
  const waitMs = exact ? Number(exact) : /^[\d.]+$/.test(rough) ? Number(rough) * 1000 : Date.parse(rough) - Date.now();
  return Number.isNaN(waitMs) ? null : Math.max(0, waitMs);
}
