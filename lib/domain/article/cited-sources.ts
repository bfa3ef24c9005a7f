import type { Commit, Document, Passage } from "#lib/domain/library/document";
import { safeHref } from "#lib/domain/text/safe-href";
import { type Article, evidenceOf } from "./article";
import { citationNumbers } from "./body";

/** A document that an article cites, with the citation numbers of each place in it. It holds no quote. */
export type CitedSource = {
  document: Pick<Document, "id" | "title" | "origin" | "version" | "source" | "url" | "addedAt">;
  commit?: Commit | null;
  /** The origin, unless it only repeats the title. This is what tells two pages of one title apart. */
  origin: string | null;
  /** Set when title and origin are not enough: the same file in two collections, or two versions of it. */
  twin: boolean;
  places: { where: string; numbers: number[] }[];
};

/** Where a passage lies in its document: "Refunds › Annual plans, page 3". */
export function placeOf({ headings, page, document, recognised }: Passage): string {
  const path = headings.filter((heading, index) => index > 0 || heading !== document.title).join(" › ");
  return [path, page !== null && `page ${page}`, recognised && "recognised text"].filter(Boolean).join(", ");
}

/** In the order of their first citations. */
export function citedSources({ sections, research }: Pick<Article, "sections" | "research">): CitedSource[] {
  const evidence = evidenceOf(research);
  const sources = new Map<string, CitedSource>();
  for (const [factId, number] of citationNumbers(sections)) {
    const passage = evidence.get(factId)?.passage;
    if (!passage) continue;
    const { id, title, origin, version, source, url, addedAt } = passage.document;
    const cited = sources.get(id) ?? {
      document: { id, title, origin, version, source, addedAt, url: safeHref(url) ?? null },
      commit: passage.document.commit,
      origin: origin === title ? null : origin,
      twin: false,
      places: [],
    };
    sources.set(id, cited);
    const where = placeOf(passage);
    const place = cited.places.find((known) => known.where === where);
    if (place) place.numbers.push(number);
    else cited.places.push({ where, numbers: [number] });
  }
  const all = [...sources.values()];
  const same = (a: CitedSource, b: CitedSource) => a.document.title === b.document.title && a.origin === b.origin;
  return all.map((cited) => ({ ...cited, twin: all.some((other) => other !== cited && same(cited, other)) }));
}

/** Whether a run fetched it, so that it can be fetched again. */
export const isFromWeb = ({ source }: Pick<Document, "source">): boolean => source === "web" || source === "wikipedia";
