import { evidenceOf, type Research } from "#lib/domain/article/article";
import { placeOf } from "#lib/domain/article/cited-sources";
import type { TextKind } from "#lib/domain/library/document";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { plain, type RichText, sliceRich } from "#lib/domain/text/rich-text";

/** What the editor needs of a fact, without the passage around it. */
export type Citable = {
  id: string;
  questionId: string;
  personaId: string;
  statement: RichText;
  quote: string;
  kind: TextKind;
  /** Its document's title and its place there. */
  source: string;
  documentId: string;
  place: { passageId: string; start: number; end: number };
};

function citable(evidence: Evidence, personaId: string): Citable {
  const { fact, passage } = evidence;
  const { id, questionId, statement, quote, start, end } = fact;
  return {
    id,
    questionId,
    personaId,
    // The source's own words keep its links and inline code.
    statement: statement === quote ? sliceRich(passage, start, end) : plain(statement),
    quote,
    kind: statement === quote ? (unitsOf(evidence)[0]?.kind ?? "prose") : "prose",
    source: [passage.document.title, placeOf(passage)].filter(Boolean).join(" › "),
    documentId: passage.document.id,
    place: { passageId: passage.id, start, end },
  };
}

export function citablesOf(research: Research): Citable[] {
  const askers = new Map(research.turns.map(({ id, personaId }) => [id, personaId]));
  return [...evidenceOf(research).values()].map((one) => citable(one, askers.get(one.fact.questionId) ?? "p0"));
}

/** A citation as `proseMarkdown` writes it. */
export const WRITTEN_MARKER = /(?<!\\)\[@([^\s[\],;@]+)\]/g;

/** The number that each fact shows in a text of the editor, by first appearance. */
export function markerNumbers(markdown: string): Map<string, number> {
  const factIds = new Set(markdown.matchAll(WRITTEN_MARKER).map(([, factId = ""]) => factId));
  return new Map([...factIds].map((factId, index) => [factId, index + 1]));
}
