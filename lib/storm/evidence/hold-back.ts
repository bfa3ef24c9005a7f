import {
  type Block,
  type HeldBack,
  makeSentence,
  mapSentences,
  type Section,
  type Sentence,
} from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { supportsOf, withDependents } from "#lib/domain/article/structures";
import type { Evidence } from "#lib/domain/run/research";
import { citedBy, faultsOf, headerFault, linksOf } from "./faults";
import { quoteBlocks } from "./quote-blocks";
import { quoteInPlace, withTheirLists } from "./quote-instead";

/** Only citations of the given facts stay, and only links that a source has. The words of another link remain. */
function withSourcesOnly(sentence: Sentence, evidence: Evidence[], addresses: Set<string | null>): Sentence {
  const factIds = citedBy([sentence], evidence).map(({ fact }) => fact.id);
  const spans = sentence.spans.filter(
    ({ kind, href }) => kind !== "image" && (kind !== "link" || (href && addresses.has(href))),
  );
  return { ...sentence, ...makeSentence({ text: sentence.text, spans }, factIds) };
}

/** What stands for a failed sentence inside its list item, so that the list keeps its shape. Null if nothing can. */
function withinItem(section: Section, block: Block, sentence: Sentence, evidence: Evidence[]): Sentence[] | null {
  if ((block.kind !== "item" && block.kind !== "step") || headerFault(section, block, evidence)) return null;
  const isLeaf = withDependents(section, [sentence]).length === 1;
  if (!sentence.factIds.length) return isLeaf && sentence !== block.sentences[0] ? [] : null;
  const quoted = quoteBlocks(citedBy([sentence], evidence));
  const sentences = quoted.flatMap((one) => one.sentences);
  const fits =
    quoted.every(({ kind }) => kind !== "row" && kind !== "code") &&
    ![sentence, ...sentences].some(({ text }) => endsInColon(text));
  return fits ? sentences : null;
}

/** What leaves with a failed sentence: a whole list or table, and whatever would be left to lean on nothing. */
function leavingWith(section: Section, block: Block, sentence: Sentence): Sentence[] {
  const isIntroduced = supportsOf(section)
    .get(sentence)
    ?.some(({ text }) => endsInColon(text));
  if (block.kind !== "prose" || block.depth > 0 || isIntroduced || endsInColon(sentence.text))
    return withTheirLists(section, [sentence]);
  const next = section.blocks[section.blocks.indexOf(block) + 1];
  const introduces = sentence === block.sentences.at(-1) && next && next.kind !== "prose";
  // Its quotation takes its place, and a "this" after it points to that.
  return sentence.factIds.length > 0 && !introduces ? [sentence] : withDependents(section, [sentence]);
}

function holdBackIn(section: Section, evidence: Evidence[]): { section: Section; heldBack: HeldBack[] } {
  const faults = faultsOf(section, evidence);
  const inItems = new Map<Sentence, Sentence[]>();
  const leaving = new Map<Sentence, string>();
  for (const block of section.blocks) {
    for (const sentence of block.sentences.filter((one) => faults.has(one))) {
      const instead = withinItem(section, block, sentence, evidence);
      if (instead) inItems.set(sentence, instead);
      else
        for (const one of leavingWith(section, block, sentence))
          leaving.set(one, `It cannot stand without “${sentence.text}”`);
    }
  }
  const heldBack = section.blocks
    .flatMap(({ sentences }) => sentences)
    .flatMap((sentence) => {
      const { text, factIds, leadIn } = sentence;
      const reason = faults.get(sentence) ?? (leadIn ? undefined : leaving.get(sentence));
      return reason ? [{ text, reason, factIds, heading: section.heading }] : [];
    });
  const [mended = section] = mapSentences([section], (one) => (leaving.has(one) ? [one] : (inItems.get(one) ?? [one])));
  return { section: quoteInPlace(mended, new Set(leaving.keys()), evidence), heldBack };
}

/**
 * No source, no claim. A sentence with a figure, date or address that its own evidence lacks gives way to its fact's
 * quotation, and one with no valid citation leaves. Both are listed. Neither is ever moved to another fact: a handbook
 * has many "30 days".
 */
export function holdBack(drafted: Section[], evidence: Evidence[]): { sections: Section[]; heldBack: HeldBack[] } {
  const addresses = new Set(evidence.flatMap((one) => [...linksOf(one), one.passage.document.url]));
  const results = mapSentences(drafted, (sentence) => [withSourcesOnly(sentence, evidence, addresses)]).map((section) =>
    holdBackIn(section, evidence),
  );
  return { sections: results.map(({ section }) => section), heldBack: results.flatMap(({ heldBack }) => heldBack) };
}
