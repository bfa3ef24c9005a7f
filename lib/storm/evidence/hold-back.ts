import { type HeldBack, makeSentence, mapSentences, type Section, type Sentence } from "#lib/domain/article/body";
import { missingDetails } from "#lib/domain/checking/details";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { sliceRich } from "#lib/domain/text/rich-text";

function linksOf({ fact, passage }: Evidence): string[] {
  return sliceRich(passage, fact.start, fact.end).spans.flatMap(({ kind, href }) =>
    kind === "link" && href ? [href] : [],
  );
}

/** What a fact can vouch for: its words, its scope and its links' addresses. */
const evidenceText = (evidence: Evidence) =>
  [...scopeOf(evidence), evidence.fact.quote, ...linksOf(evidence)].join("\n");

/** A link stays only if a source has it. Otherwise its words remain as plain text. */
function withSourceLinks(sentence: Sentence, evidence: Evidence[]): Sentence {
  const known = new Set(evidence.flatMap((one) => [...linksOf(one), one.passage.document.url]));
  return {
    ...sentence,
    spans: sentence.spans.filter(
      ({ kind, href }) => kind !== "image" && (kind !== "link" || (href && known.has(href))),
    ),
  };
}

/**
 * No source, no claim. A sentence with no valid citation, or with a figure, date or address that its own evidence
 * lacks, leaves the text and is listed. It is never moved to another fact: a handbook has many "30 days".
 */
export function holdBack(drafted: Section[], evidence: Evidence[]): { sections: Section[]; heldBack: HeldBack[] } {
  const byId = new Map(evidence.map((one) => [one.fact.id, one]));
  const everything = evidence.map(evidenceText).join("\n");
  const heldBack: HeldBack[] = [];

  const sections = mapSentences(drafted, (sentence, _block, { heading }) => {
    const cited = sentence.factIds.flatMap((id) => byId.get(id) ?? []);
    const factIds = cited.map(({ fact }) => fact.id);
    const reason = sentence.leadIn
      ? missingDetails(sentence.text, everything)
      : cited.length
        ? missingDetails(sentence.text, cited.map(evidenceText).join("\n"))
        : "It cites no fact of the research.";
    if (!reason) return [withSourceLinks({ ...sentence, ...makeSentence(sentence, factIds) }, evidence)];
    heldBack.push({ text: sentence.text, reason, factIds, heading });
    return [];
  });

  // A run-in label carries no citation, so it may bring in no figure or address either.
  const labelled = sections.map((section) => ({
    ...section,
    blocks: section.blocks.map(({ label, ...block }) =>
      label && !missingDetails(label, everything) ? { ...block, label } : block,
    ),
  }));
  return { sections: labelled, heldBack };
}
