import type { Chat } from "#lib/domain/models/chat";
import type { Brief, PageKind } from "#lib/domain/run/brief";

/** What every step of the model writer is made from. */
export type Assignment = {
  chat: Chat;
  brief: Brief;
  /** The languages that the sources are written in, the commonest first. */
  sourceLanguages: string[];
  /** The names that the sources' "we" may stand for. */
  publishers: string[];
  /** As 2026-03-31. */
  today: string;
};

const KINDS: Record<PageKind, string> = {
  encyclopedia: "an encyclopedia article: third person, background before detail, no advice",
  help: 'a help-centre page: addresses the reader as "you", and says first what most readers came for',
  "how-to": "a how-to guide: what you need first, then numbered steps in the imperative, then what can go wrong",
  faq: "an FAQ: every heading is a question that a reader would ask, and its first sentence answers it",
  briefing: "a briefing for someone who must decide: conclusions first, short paragraphs, key figures and limits",
};

const languageNames = new Intl.DisplayNames("en", { type: "language" });
const nameOf = (code: string) => languageNames.of(code) ?? code;

export function outputLanguage({ brief }: Assignment): string {
  return brief.language ? nameOf(brief.language) : "the language that the topic is written in";
}

/** Questions, queries and scopes are matched against the sources, so they are not in the article's language. */
export function searchLanguage({ sourceLanguages: [main] }: Assignment): string {
  return main ? `${nameOf(main)}, the language of the sources` : "the language that the topic is written in";
}

export function queryRules(assignment: Assignment): string {
  const others = assignment.sourceLanguages.slice(1, 3).map(nameOf);
  const also = others.length ? ` Some sources are in ${others.join(" and ")}: give each of those one query too.` : "";
  return `Give 1 to 3 search queries of 2 to 8 words. Each names the subject, uses words that the sources would use, and differs from the others. If the topic has several meanings, they make plain which one the brief means. Write them in ${searchLanguage(assignment)}.${also}`;
}

/** Sources seldom name their own publisher, and a model that is told to add nothing will not guess it. */
export function whoWeIs({ publishers }: Assignment): string {
  return publishers.length
    ? `The sources' commonest names: ${publishers.join(", ")}. If one is plainly their publisher or product, it is their "we", and you may name it.`
    : "";
}

/** The brief as a model reads it. Style and length matter only to the steps that shape the article's text. */
export function briefing(assignment: Assignment, stage: "research" | "writing"): string {
  const { brief, today } = assignment;
  const writing = stage === "writing";
  const fields = {
    Topic: brief.topic,
    "Reader and purpose": brief.purpose,
    "Applies to": brief.appliesTo && `${brief.appliesTo} (what holds only for something else does not belong)`,
    "Kind of page": KINDS[brief.kind],
    "Sections that the writer wants": brief.outline.join("; "),
    "Length of the whole article": writing && `about ${brief.words} words`,
    "House style": writing && brief.style,
    "Today's date": today,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  return ["The brief", ...lines, whoWeIs(assignment)].filter(Boolean).join("\n");
}
