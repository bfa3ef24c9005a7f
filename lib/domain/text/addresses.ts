import type { Span } from "./rich-text";

/** What is known of where a document lives. `url` is its own address, which may be relative to the base address. */
export type DocumentLocation = { origin: string; url: string | null; baseUrl: string | null };

const PAGE_SOURCE = /(?:(?<=\/)(?:_?index|README))?\.(?:md|mdx|markdown)$/i;
// A repository browser shows a file under its own name; a published site drops ".md" and "index".
const REPOSITORY = /\/(?:blob|tree|raw)\//;

function safeUrl(href: string, base?: string | null): URL | null {
  try {
    const url = new URL(href, base ?? undefined);
    return ["http:", "https:", "mailto:"].includes(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

const asFolder = (address: string) => (address.endsWith("/") ? address : `${address}/`);

function fileUrl(origin: string, baseUrl: string): URL | null {
  return safeUrl(`./${origin.split("/").map(encodeURIComponent).join("/")}`, asFolder(baseUrl));
}

function published(url: URL | null, baseUrl: string): string | null {
  if (url && !REPOSITORY.test(baseUrl)) url.pathname = url.pathname.replace(PAGE_SOURCE, "");
  return url?.href ?? null;
}

/** Where a reader can open a document, if anywhere. */
export function documentUrl({ origin, url, baseUrl }: DocumentLocation): string | null {
  if (url !== null) return (url && safeUrl(url, baseUrl && asFolder(baseUrl))?.href) || null;
  return baseUrl ? published(fileUrl(origin, baseUrl), baseUrl) : null;
}

function resolveLink(href: string, location: DocumentLocation): string | null {
  const absolute = safeUrl(href);
  if (absolute) return absolute.href;
  // A link to a file is relative to the file that holds it, and any other to the published page.
  if (location.baseUrl && !safeUrl(location.url ?? "") && /\.\w+$/.test(href.replace(/[?#].*/, ""))) {
    return published(safeUrl(href, fileUrl(location.origin, location.baseUrl)?.href), location.baseUrl);
  }
  return safeUrl(href, documentUrl(location))?.href ?? null;
}

/** Makes addresses absolute. Only http, https and mailto survive; any other span loses its `href`. */
export function resolveSpans(spans: Span[], location: DocumentLocation): Span[] {
  return spans.map(({ href, ...span }) => {
    const resolved = href && resolveLink(href, location);
    return resolved ? { ...span, href: resolved } : span;
  });
}
