import { createHash } from "node:crypto";
import { type Loopback, startLoopback } from "./loopback";

/** A body, a status to fail with, or a redirect. */
type Served = string | Uint8Array | number | { to: string };
export type Site = Loopback & { pages: Record<string, Served>; sent: string[] };

export const sitemapOf = (addresses: string[], root = "urlset", entry = "url"): string =>
  `<?xml version="1.0"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${addresses
    .map((address) => `<${entry}><loc>${address.replaceAll("&", "&amp;")}</loc></${entry}>`)
    .join("")}</${root}>`;

export const htmlPage = (title: string, text: string): string =>
  `<!doctype html><title>${title}</title><main><h1>${title}</h1><p>${text}</p></main>`;

/** Serves `pages` by path, with ETags and a sitemap of all that are not XML or text. `sent` lists the bodies it sent. */
export async function startSite(pages: Site["pages"]): Promise<Site> {
  const sent: string[] = [];
  const server = await startLoopback(({ url, headers }, response) => {
    const listed = Object.keys(pages).filter((path) => !/\.(?:xml|gz|txt)$/.test(path));
    const path = decodeURI(url.pathname);
    const served = pages[path] ?? (path === "/sitemap.xml" ? sitemapOf(listed.map((one) => url.origin + one)) : 404);
    if (typeof served === "number") return void response.writeHead(served).end();
    if (typeof served === "object" && "to" in served)
      return void response.writeHead(302, { location: served.to }).end();
    const etag = `"${createHash("sha256").update(served).digest("hex")}"`;
    if (headers["if-none-match"] === etag) return void response.writeHead(304, { etag }).end();
    if (listed.includes(path)) sent.push(path);
    response.writeHead(200, { etag, "content-type": listed.includes(path) ? "text/html" : "text/plain" }).end(served);
  });
  return { ...server, pages, sent };
}
