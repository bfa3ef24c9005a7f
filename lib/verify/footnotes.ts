/** A quote that a page cites, and where it says the quote stands. */
export type Citation = { origin: string; quote: string; headings: string[] };

const DEFINITION = /^\[\^([^\]\s]+)\]:[ \t]*(.*?)\(((?:[^()\n]|\([^()\n]*\))+)\): (?:[“"](.*)[”"]|`+(.*?)`+)[ \t]*$/gm;
const DETAILS = /(?:, (?:version \d+|page \d+|commit [\da-f]+|recognised text|fetched [\d-]+))+$/;
const MARKER = /\[\^([^\]\s]+)\](?!:)/g;

const unescaped = (markdown: string) =>
  markdown
    .replace(/(?<!\\)\[((?:[^\]\\]|\\.)*)\]\([^)]*\)/g, "$1")
    .replace(/\\(\p{P}|\p{S})/gu, "$1")
    .trim();

/**
 * Takes the footnotes that cite a quote out of some Markdown. Its lines keep their numbers, and `cited` gives each
 * citation with the offset at which its marker stood. Any other footnote is part of the page, and stays.
 */
export function withoutCitations(markdown: string): { text: string; cited: { at: number; citation: Citation }[] } {
  const citations = new Map<string, Citation>();
  const body = markdown.replace(
    DEFINITION,
    (_, label: string, place: string, source: string, quote?: string, code?: string) => {
      citations.set(label, {
        origin: unescaped(source).replace(DETAILS, ""),
        quote: code ?? unescaped(quote ?? ""),
        headings: unescaped(place).split(" › ").slice(1),
      });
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
