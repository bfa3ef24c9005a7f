import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { mapSentences, type Section } from "#lib/domain/article/body";
import { originsAtPath } from "#lib/domain/text/addresses";
import type { Span } from "#lib/domain/text/rich-text";
import { safeHref } from "#lib/domain/text/safe-href";
import type { Site } from "./site";

function canLinkTo(path: string, { generator, has, page }: Site): boolean {
  const isLeftOut = {
    markdown: /^\.\.\//,
    mkdocs: /(?:^|\/)\.|^templates\//,
    // It makes no page of a partial, and takes HTML for a route.
    docusaurus: /^\.\.\/|(?:^|\/)[_.].*\.mdx?$|\.html?$/,
  }[generator];
  return path === page || (!isLeftOut.test(path) && has(path));
}

/** The files that an address may mean, the likeliest first. */
function filesAt(address: string, page: string): string[] {
  const isPage = (path: string) => /\.mdx?$/.test(path);
  if (!address.startsWith("/")) {
    const path = posix.join(posix.dirname(page), unescapeUrl(address)).replace(/\/$/, "");
    return [
      path,
      ...[".md", ".mdx", "/index.md", "/index.mdx", "/README.md"].map((end) => posix.normalize(path + end)),
    ];
  }
  // A source's link starts from the top of the sources, which may be any folder above the page.
  const names = page.split("/").slice(0, -1);
  const folders = ["", ...names.map((_, depth) => names.slice(0, depth + 1).join("/"))];
  const origins = originsAtPath(address).filter((origin) => isPage(origin) || unescapeUrl(address).endsWith(origin));
  return origins.flatMap((origin) => folders.map((folder) => posix.join(folder, origin)));
}

/** As a link from file to file, which both generators check and which also works in a repository's browser. */
function addressOnSite(href: string, site: Site): string | undefined {
  if (href.startsWith("//")) return addressOnSite(`https:${href}`, site);
  if (safeHref(href)) return URL.canParse(href) ? href : undefined;
  const [, address = "", anchor = ""] = /^([^?#]*)[^#]*(.*)$/s.exec(href) ?? [];
  if (!address) return anchor || undefined;
  if (address.startsWith("/") && site.serves?.(posix.normalize(unescapeUrl(address)))) return href;
  const file = filesAt(address, site.page).find((path) => canLinkTo(path, site));
  if (!file) return undefined;
  const path = posix.relative(posix.dirname(`/${site.page}`), `/${file}`);
  return `${path.startsWith("../") ? "" : "./"}${path.split("/").map(encodeURIComponent).join("/")}${anchor}`;
}

/** Gives each link and image its address on the site. `unknown` lists those that lead nowhere there. */
export function withSiteLinks(sections: Section[], site: Site): { sections: Section[]; unknown: string[] } {
  const unknown = new Set<string>();
  function linked(span: Span): Span[] {
    if (span.kind !== "link" && span.kind !== "image") return [span];
    if (!span.href) return [];
    const href = addressOnSite(span.href, site);
    if (!href) unknown.add(span.href);
    return href || site.keepsUnknown ? [{ ...span, href: href ?? span.href }] : [];
  }
  const mapped = mapSentences(sections, (sentence) => [{ ...sentence, spans: sentence.spans.flatMap(linked) }]);
  return { sections: mapped, unknown: [...unknown] };
}
