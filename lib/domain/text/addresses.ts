import type { Span } from "./rich-text";
import { sitePath } from "./safe-href";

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

const NO_SITE = "https://site.invalid/";

/** With no address to resolve a link against, its path from the root of the site still says where it leads. */
function pathOnSite(href: string, { origin, url }: DocumentLocation): string | null {
  // A template's variable, such as `{{ site.email }}`, is no path.
  if (/[{}]|%7B/i.test(href)) return null;
  const isFile = /\.\w+$/.test(href.replace(/[?#].*/, ""));
  const from = !isFile && sitePath(url) ? safeUrl(url ?? "", NO_SITE) : fileUrl(origin, NO_SITE);
  const target = safeUrl(href, from?.href)?.href;
  return (target?.startsWith(NO_SITE) && sitePath(target.slice(NO_SITE.length - 1))) || null;
}

/** Makes addresses absolute, or a link's at least a path on its site. Any but http, https and mailto are dropped. */
export function resolveSpans(spans: Span[], location: DocumentLocation): Span[] {
  return spans.map(({ href, ...span }) => {
    const resolved = href && (resolveLink(href, location) ?? (span.kind === "link" && pathOnSite(href, location)));
    return resolved ? { ...span, href: resolved } : span;
  });
}

const PAGE_ENDINGS = ["md", "mdx", "rst", "adoc", "html"].flatMap((type) =>
  ["", "/index", "/_index", "/README"].map((name) => `${name}.${type}`),
);
const DEEPEST_PATH = 12;

/** The origins that a page at this path may have. The library may hold only a folder of the site. */
export function originsAtPath(path: string): string[] {
  const plain = safeUrl(path, NO_SITE)?.pathname ?? "";
  const names = (new URLSearchParams(`path=${plain.replace(/[+&]/g, encodeURIComponent)}`).get("path") ?? "")
    .split("/")
    .filter(Boolean)
    .slice(-DEEPEST_PATH);
  return names.flatMap((_, from) => {
    const rest = names.slice(from).join("/");
    // Every folder has an index, so that name alone tells nothing.
    if (from > 0 && /^(?:_?index|README)\.\w+$/i.test(rest)) return [];
    return [rest, ...PAGE_ENDINGS.map((ending) => rest.replace(/\.html$/, "") + ending)];
  });
}
