import { isFlagged } from "#lib/domain/checking/verdict";
import type { SourceKind } from "#lib/domain/library/document";
import type { Review, ReviewState, Stamp } from "#lib/domain/review/review";
import { detectLanguage } from "#lib/domain/text/language";
import { type Article, evidenceOf } from "./article";
import { citationNumbers, claimsOf, type Section } from "./body";
import { type CitedSource, citedSources, placeOf } from "./cited-sources";

export type Disclosure = { showQuotes: boolean; showResearch: boolean };

export type PublicCitation = {
  title: string;
  place: string;
  quote: string | null;
  foundBy: { personaId: string; persona: string; question: string } | null;
};

export type PublicStatus = {
  state: ReviewState;
  signOff: Stamp | null;
  /** A cited source has changed since it was quoted. */
  stale: boolean;
  /** Sentences that a reviewer rejected, or that the check did not confirm and no reviewer accepted. */
  doubted: number;
};

export type PublicInterview = {
  persona: { id: string; name: string };
  questions: { id: string; text: string; answered: boolean; numbers: number[] }[];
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
  const signOff = state === "signed" && last ? { name: last.name, at: last.at, revision: last.revision } : null;
  return { state, signOff, stale, doubted: doubted.length };
}

/** A private document is named, so that the reference means something, but its path and headings are its content. */
function named({ document, places }: CitedSource): CitedSource {
  const numbers = places.flatMap((place) => place.numbers).sort((a, b) => a - b);
  return { document: { ...document, origin: "" }, origin: null, twin: false, places: [{ where: "", numbers }] };
}

/** The questions only. The answers hold quotes that the article never used. */
function interviewsOf({ research, sections }: Article): PublicInterview[] {
  const numbers = citationNumbers(sections);
  const interviews = research.personas.map(({ id, name }) => ({
    persona: { id, name },
    questions: research.turns
      .filter((turn) => turn.personaId === id)
      .map(({ id, text, facts }) => ({
        id,
        text,
        answered: facts.length > 0,
        numbers: facts.flatMap((fact) => numbers.get(fact.id) ?? []).sort((a, b) => a - b),
      })),
  }));
  return interviews.filter(({ questions }) => questions.length > 0);
}

export function publicArticle(article: Article, status: PublicStatus, shown: Disclosure): PublicArticle {
  const { title, sections, number, savedAt, writer, research } = article;
  const isOpen = (source: SourceKind) => shown.showQuotes || source === "web" || source === "wikipedia";
  const evidence = evidenceOf(research);
  const citations: Record<string, PublicCitation> = {};
  for (const factId of citationNumbers(sections).keys()) {
    const found = evidence.get(factId);
    if (!found) continue;
    const { fact, passage } = found;
    const turn = research.turns.find(({ id }) => id === fact.questionId);
    const persona = research.personas.find(({ id }) => id === turn?.personaId);
    const open = isOpen(passage.document.source);
    citations[factId] = {
      title: passage.document.title,
      place: open ? placeOf(passage) : "",
      quote: open ? fact.quote : null,
      foundBy:
        shown.showResearch && turn && persona
          ? { personaId: persona.id, persona: persona.name, question: turn.text }
          : null,
    };
  }
  const description = describe(sections);
  return {
    ...{ title, sections, number, savedAt, writer, description, status, citations },
    language: detectLanguage(description) ?? article.brief.language,
    sources: citedSources(article).map((cited) => (isOpen(cited.document.source) ? cited : named(cited))),
    interviews: shown.showResearch ? interviewsOf(article) : [],
  };
}
