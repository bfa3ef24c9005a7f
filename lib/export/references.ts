import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers, claimsOf } from "#lib/domain/article/body";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { detectLanguage } from "#lib/domain/text/language";
import { joinRich, plain, type RichText, type Span } from "#lib/domain/text/rich-text";
import { safeHref } from "#lib/domain/text/safe-href";

export type Reference = { factId: string; number: number; text: RichText };

/** Without `citations`, a clean copy for a help centre. */
export type ExportOptions = { citations: boolean };

const LONGEST_QUOTE = 400;

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();
const spanned = (text: string, span: Omit<Span, "start" | "end">): RichText => ({
  text,
  spans: [{ ...span, start: 0, end: text.length }],
});

export const isoDate = (at: number): string => new Date(at).toISOString().slice(0, 10);

/** The origin tells apart two pages with one title. Only a real address becomes a link. */
function sourceOf({ passage: { document, headings, page } }: Evidence): RichText {
  const href = safeHref(document.url);
  const title = oneLine(document.title);
  const within = headings.map(oneLine).filter((heading) => heading !== title);
  const details = [
    document.source === "wikipedia" ? "Wikipedia, CC BY-SA" : document.origin,
    ...(document.source === "library" && document.version > 1 ? [`version ${document.version}`] : []),
    ...(page === null ? [] : [`page ${page}`]),
    ...(document.source === "web" || document.source === "wikipedia" ? [`fetched ${isoDate(document.addedAt)}`] : []),
  ];
  const place = joinRich([href ? spanned(title, { kind: "link", href }) : plain(title), ...within.map(plain)], " › ");
  return joinRich([place, plain(` (${oneLine(details.join(", "))})`)]);
}

function quoteOf(evidence: Evidence): RichText {
  const letters = [...oneLine(evidence.fact.quote)];
  const quote = letters.slice(0, LONGEST_QUOTE).join("") + (letters.length > LONGEST_QUOTE ? "…" : "");
  return unitsOf(evidence)[0]?.kind === "code" ? spanned(quote, { kind: "code" }) : plain(`“${quote}”`);
}

/** One for each cited fact, numbered as on the article's page. */
export function referencesOf(article: Article): Reference[] {
  const evidence = evidenceOf(article.research);
  return [...citationNumbers(article.sections)].flatMap(([factId, number]) => {
    const cited = evidence.get(factId);
    return cited ? [{ factId, number, text: joinRich([sourceOf(cited), quoteOf(cited)], ": ") }] : [];
  });
}

/** The quoting writer keeps its sources' language whatever the brief asked for, so the text itself is asked first. */
export function languageOf({ sections, brief }: Article): string {
  const opening = claimsOf(sections)
    .filter(({ block }) => block.kind !== "code")
    .slice(0, 20);
  return detectLanguage(opening.map(({ sentence }) => sentence.text).join(" ")) ?? brief.language ?? "en";
}
