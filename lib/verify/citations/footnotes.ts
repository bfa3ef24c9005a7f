import { unescape as unescapeUrl } from "node:querystring";
import { formatOfName } from "#lib/domain/library/formats";
import type { PublishedQuote } from "./published-quote";

/** What a page cites, and where it says that stands. A compact reference has no quote. */
export type Citation = {
  origin: string;
  quote: string | null;
  headings: string[];
  /** Set if it is from the file beside a published page. */
  published?: PublishedQuote & { neighbours?: string };
};

const DEFINITION =
  /^\[\^([^\]\s]+)\]:[ \t]*(.*?)(?<!\])\(((?:[^()\n]|\([^()\n]*\))+)\)(?:: (?:[“"](.*)[”"]|`+(.*?)`+))?[ \t]*$/gm;
const LINK = /(?<!\\)\[((?:[^\]\\]|\\.)*)\]\(<?((?:[^)\\]|\\.)*?)>?\)/g;
const DETAILS = /(?:, (?:version \d+|page \d+|commit [\da-f]+|recognised text|fetched [\d-]+))+$/;
const MARKER = /\[\^([^\]\s]+)\](?!:)/g;

const unescaped = (markdown: string) =>
  markdown
    .replace(LINK, "$1")
    .replace(/\\(\p{P}|\p{S})/gu, "$1")
    .trim();

/** A Wikipedia page is named by its licence. Its address is the title's link, less the revision. */
function originOf(place: string, source: string): string {
  const origin = unescaped(source).replace(DETAILS, "");
  const [link] = origin.startsWith("Wikipedia, ") ? place.matchAll(LINK) : [];
  return link?.[2] ? unescaped(link[2]).replace(/[?&]oldid=\d+$/, "") : origin;
}

/** A connected site's page has no extension. Its origin is the end of its title's link, or `index` for the root. */
function isSitePage(place: string, origin: string): boolean {
  const [link] = place.matchAll(LINK);
  const url = link?.index === 0 && URL.parse(unescaped(link[2] ?? ""));
  if (!url) return false;
  const path = unescapeUrl(url.pathname).replace(/\/(?:index\.\w+)?$/, "");
  return origin === "index" || `${path}${url.search}`.endsWith(`/${origin}`);
}

/** Without a quote, an ordinary note may end in brackets too. */
const namesDocument = ({ origin, headings }: Citation, place: string) =>
  headings.length > 0 ||
  /^https?:\/\/\S+$/.test(origin) ||
  Boolean(formatOfName(origin.replace(/#.*/, ""))) ||
  isSitePage(place, origin);

/**
 * Takes the footnotes that cite a source out of some Markdown. Its lines keep their numbers, and `cited` gives each
 * citation with the offset at which its marker stood. Any other footnote is part of the page, and stays.
 */
export function withoutCitations(markdown: string): { text: string; cited: { at: number; citation: Citation }[] } {
  const citations = new Map<string, Citation>();
  const body = markdown.replace(
    DEFINITION,
    (whole, label: string, place: string, source: string, quote?: string, code?: string) => {
      const citation = {
        origin: originOf(place, source),
        quote: code ?? (quote === undefined ? null : unescaped(quote)),
        headings: unescaped(place).split(" › ").slice(1),
      };
      if (citation.quote === null && !namesDocument(citation, place)) return whole;
      citations.set(label, citation);
      return "";
    },
  );
  const cited: { at: number; citation: Citation }[] = [];
  let removed = 0;
  const text = body.replace(MARKER, (marker, label: string, index: number) => {
    const citation = citations.get(label);
    if (!citation) return marker;
    cited.push({ at: index - removed, citation });
    removed += marker.length;
    return "";
  });
  return { text, cited };
}
