import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers, claimsOf, type Section } from "#lib/domain/article/body";
import { type CitedSource, citedSources, placeOf } from "#lib/domain/article/cited-sources";
import { isFlagged } from "#lib/domain/checking/verdict";
import type { Document } from "#lib/domain/library/document";
import { type Review, type ReviewState, type SignOff, signOffOf } from "#lib/domain/review/review";
import { detectLanguage } from "#lib/domain/text/language";
import { hasCredentials } from "./private-address";
import { interviewsOf, type PublicInterview } from "./public-research";
import { type Privacy, publicText } from "./public-text";

/** `showQuotes` discloses private sources: their quotes, names, headings and links. */
export type Disclosure = { showQuotes: boolean; showResearch: boolean };

export type PublicCitation = {
  title: string;
  place: string;
  quote: string | null;
  foundBy: { personaId: string; persona: string; question: string } | null;
};

export type PublicStatus = {
  state: ReviewState;
  signOff: SignOff | null;
  /** A cited source has changed since it was quoted. */
  stale: boolean;
  /** Sentences that a reviewer rejected, or that the check did not confirm and no reviewer accepted. */
  doubted: number;
};

/** All that a public page is given. What is not in here cannot reach its response. */
export type PublicArticle = Pick<Article, "title" | "sections" | "number" | "savedAt" | "writer"> & {
  description: string;
  language: string | null;
  status: PublicStatus;
  /** By fact id, the cited ones only. */
  citations: Record<string, PublicCitation>;
  sources: CitedSource[];
  interviews: PublicInterview[];
};

const DESCRIPTION_LENGTH = 200;

function describe(sections: Section[]): string {
  const prose = claimsOf(sections).filter(({ block }) => block.kind !== "code" && block.kind !== "row");
  let description = "";
  for (const { sentence } of prose) {
    if (description && description.length + sentence.text.length >= DESCRIPTION_LENGTH) break;
    description = `${description} ${sentence.text}`.trim();
  }
  const letters = [...description];
  return letters.length > DESCRIPTION_LENGTH ? `${letters.slice(0, DESCRIPTION_LENGTH - 1).join("")}…` : description;
}

export function publicStatus(article: Article, review: Review, stale: boolean): PublicStatus {
  const last = review.handovers.findLast(({ revision }) => revision === article.number);
  const state = article.number === article.latestRevision ? review.state : (last?.state ?? "draft");
  const doubted = claimsOf(article.sections).filter(({ sentence: { id } }) => {
    const choice = review.decisions[id]?.choice;
    return choice ? choice === "rejected" : isFlagged(article.findings[id]);
  });
  const latest = signOffOf(review, article, stale);
  const signOff = latest?.revision === article.number ? latest : null;
  return { state, signOff, stale, doubted: doubted.length };
}

/** Nothing of the document is left, not even its title, which is often its file's name. */
function anonymous({ places }: CitedSource, number: number): CitedSource {
  const numbers = places.flatMap((place) => place.numbers).sort((a, b) => a - b);
  const [id, title] = [`private-${number}`, `Private document ${number}`];
  const document = { id, title, origin: "", version: 1, source: "library" as const, url: null, addedAt: 0 };
  return { document, origin: null, twin: false, places: [{ where: "", numbers }] };
}

/** A commit's link goes too: nothing says that its repository is public. */
function withoutCredentials({ commit: _commit, ...cited }: CitedSource, clean: (text: string) => string): CitedSource {
  const { document } = cited;
  const places = cited.places.map(({ where, numbers }) => ({ where: clean(where), numbers }));
  if (![document.url ?? "", document.origin].some(hasCredentials))
    return { ...cited, places, document: { ...document, title: clean(document.title) } };
  // A page without a title is called after the end of its address.
  const title = /[=@]/.test(document.title) ? "A page without a title" : document.title;
  return { ...cited, places, origin: null, document: { ...document, title, origin: "", url: null } };
}

export function publicArticle(
  article: Article,
  status: PublicStatus,
  shown: Disclosure,
  privacy: Privacy,
): PublicArticle {
  const { number, savedAt, writer, research } = article;
  const isHidden = ({ id }: Pick<Document, "id">) => !shown.showQuotes && privacy.documentIds.has(id);
  const { title, sections, clean } = publicText(article, privacy, shown.showQuotes);

  let hidden = 0;
  const sources = new Map(
    citedSources(article).map((cited) => [
      cited.document.id,
      isHidden(cited.document) ? anonymous(cited, ++hidden) : withoutCredentials(cited, clean),
    ]),
  );
  // A library document's outline can shape the questions without any of its passages being found.
  const hidesSources = !shown.showQuotes && (privacy.documentIds.size > 0 || article.brief.collectionIds.length > 0);
  const interviews = shown.showResearch ? interviewsOf(article, hidesSources ? undefined : clean) : [];
  const askers = new Map(
    interviews.flatMap(({ persona, questions }) =>
      questions.map(({ id, text }) => [id, { personaId: persona.id, persona: persona.name, question: text }] as const),
    ),
  );

  const evidence = evidenceOf(research);
  const citations: Record<string, PublicCitation> = {};
  for (const factId of citationNumbers(sections).keys()) {
    const found = evidence.get(factId);
    if (!found) continue;
    const { fact, passage } = found;
    // An imported snippet may come from its author's own corpus, whatever address it was given there.
    const quoted = shown.showQuotes || (!isHidden(passage.document) && passage.document.source !== "imported");
    citations[factId] = {
      title: sources.get(passage.document.id)?.document.title ?? "",
      place: quoted ? clean(placeOf(passage)) : "",
      quote: quoted ? clean(fact.quote) : null,
      foundBy: askers.get(fact.questionId) ?? null,
    };
  }
  const description = describe(sections);
  return {
    ...{ title, sections, number, savedAt, writer, description, status, citations, interviews },
    language: detectLanguage(description) ?? article.brief.language,
    sources: [...sources.values()],
  };
}
