import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers, claimsOf } from "#lib/domain/article/body";
import { shortCommit } from "#lib/domain/library/repository";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { detectLanguage } from "#lib/domain/text/language";
import { joinRich, plain, type RichText, type Span } from "#lib/domain/text/rich-text";
import { safeHref } from "#lib/domain/text/safe-href";

export type Reference = { id: string; number: number; text: RichText };

const LONGEST_QUOTE = 400;

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();
const spanned = (text: string, span: Omit<Span, "start" | "end">): RichText => ({
  text,
  spans: [{ ...span, start: 0, end: text.length }],
});

export const isoDate = (at: number): string => new Date(at).toISOString().slice(0, 10);

/** The origin tells apart two pages with one title. Only a real address becomes a link. */
function sourceOf({ passage: { document, headings, page, recognised } }: Evidence): RichText {
  const href = safeHref(document.url ?? document.commit?.url);
  const title = oneLine(document.title);
  const within = headings.map(oneLine).filter((heading) => heading !== title);
  const details = [
    document.source === "wikipedia" ? "Wikipedia, CC BY-SA" : document.origin,
    ...(document.source === "library" && document.version > 1 ? [`version ${document.version}`] : []),
    ...(document.commit ? [`commit ${shortCommit(document.commit.id)}`] : []),
    ...(page === null ? [] : [`page ${page}`]),
    ...(recognised ? ["recognised text"] : []),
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

/**
 * By fact id. Each cited fact has its own, numbered as on the article's page. If `compact`, the facts from one section
 * of a source share one, without a quote.
 */
export function referencesOf(article: Article, compact: boolean): Map<string, Reference> {
  const evidence = evidenceOf(article.research);
  const bySection = new Map<string, Reference>();
  const references = new Map<string, Reference>();
  for (const [id, number] of citationNumbers(article.sections)) {
    const cited = evidence.get(id);
    if (!cited) continue;
    const source = sourceOf(cited);
    const section = `${cited.passage.document.id} ${source.text}`;
    const shared = bySection.get(section) ?? { id, number: bySection.size + 1, text: source };
    bySection.set(section, shared);
    references.set(id, compact ? shared : { id, number, text: joinRich([source, quoteOf(cited)], ": ") });
  }
  return references;
}

/** The quoting writer keeps its sources' language whatever the brief asked for, so the text itself is asked first. */
export function articleLanguage({ sections, brief }: Article): string {
  const opening = claimsOf(sections)
    .filter(({ block }) => block.kind !== "code")
    .slice(0, 20);
  return detectLanguage(opening.map(({ sentence }) => sentence.text).join(" ")) ?? brief.language ?? "en";
}
