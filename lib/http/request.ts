import type { Response as UndiciResponse } from "undici";
import { messageOf, Problem } from "#lib/domain/problem";
import manifest from "../../package.json" with { type: "json" };

export function userAgent(contact: string): string {
  return `Stormdesk/${manifest.version} ${contact ? `(${contact}) ` : ""}Node.js/${process.versions.node}`;
}

/** Counts after decompression, so a small download cannot unpack past the limit. */
export async function readBody(
  response: Response | UndiciResponse,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer>> {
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

export const CONNECTION_BROKE = "the connection broke";

const CAUSES: Record<string, string> = {
  ENOTFOUND: "its host name is not known",
  EAI_AGAIN: "its host name could not be looked up",
  ECONNREFUSED: "the connection was refused",
  ETIMEDOUT: "it did not answer in time",
  UND_ERR_BODY_TIMEOUT: "it went silent",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
  EPIPE: CONNECTION_BROKE,
  ERR_SSL_WRONG_VERSION_NUMBER: "it does not speak https",
  ECONNRESET: CONNECTION_BROKE,
  UND_ERR_SOCKET: CONNECTION_BROKE,
  UND_ERR_HEADERS_TIMEOUT: "it did not answer in time",
  UND_ERR_CONNECT_TIMEOUT: "it did not answer in time",
};

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)/;

/** `fetch` says only "fetch failed"; what went wrong is its innermost cause. */
export function networkCause(error: unknown): string {
  if (error instanceof Error && error.name === "TimeoutError") return "it did not answer in time";
  if (error instanceof Error && error.cause) return networkCause(error.cause);
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  if (UNKNOWN_AUTHORITY.test(code)) return "its certificate is not trusted; name its authority in NODE_EXTRA_CA_CERTS";
  const refusal = /^Proxy .*\((\d+)\)/.exec(messageOf(error))?.[1];
  if (refusal)
    return `the proxy in HTTPS_PROXY ${refusal === "407" ? "wants a name and password" : "would not connect to it"}`;
  return CAUSES[code] ?? (messageOf(error) || code);
}

/** How long a reply asks us to wait, if it does. */
export function retryAfterMs(headers: Record<string, string | undefined>): number | null {
  const { "retry-after-ms": exact, "retry-after": rough = "" } = headers;
  const waitMs = exact ? Number(exact) : /^[\d.]+$/.test(rough) ? Number(rough) * 1000 : Date.parse(rough) - Date.now();
  return Number.isNaN(waitMs) ? null : Math.max(0, waitMs);
}

export const isSwitchedOn = (variable: string): boolean => /^(1|true|yes|on)$/i.test(process.env[variable] ?? "");
