import type { Block } from "#lib/domain/article/body";
import { restrictionsOf } from "#lib/domain/checking/scope";
import type { Evidence } from "#lib/domain/run/research";
import { stems } from "#lib/domain/text/words";
import { quoteBlocks } from "#lib/storm/evidence/quote-blocks";
import type { Line } from "./lines";
import { tidyHeading } from "./subjects";

/** What an article is about, so that it need not be said again: its topic, and the document that it mainly quotes. */
export type Given = { topic: string; mainDocumentId: string | undefined };

/** The parts of a fact's scope that narrow it to a product, plan or reader that the topic does not name. */
export function narrowings(evidence: Evidence, topic: string): string[] {
  const named = new Set(stems(topic));
  return restrictionsOf(evidence)
    .filter(({ terms }) => !terms.isSubsetOf(named))
    .map(({ text }) => text);
}

/** Says where a quotation stands, and so whom it is for: its title and headings, less what the reader has been told. */
export function labelsOf(
  evidence: Evidence,
  { topic, mainDocumentId }: Given,
  told: string[],
  headings = evidence.passage.headings,
): string[] {
  const { id, title, language } = evidence.passage.document;
  const parts = id === mainDocumentId && !narrowings(evidence, topic).includes(title) ? headings : [title, ...headings];

  const said = told.map((text) => new Set(stems(text, language)));
  const kept: string[] = [];
  for (const part of parts.map(tidyHeading).reverse()) {
    const terms = new Set(stems(part, language));
    if (told.includes(part) || (terms.size > 0 && said.some((known) => terms.isSubsetOf(known)))) continue;
    kept.unshift(part);
    said.push(terms);
  }
  return kept;
}

/** The lines as blocks. Each paragraph carries the labels that govern it in its source, and the first also `place`. */
export function quoted(lines: (Line & { evidence: Evidence })[], place: string[]): Block[] {
  const byFact = new Map(lines.map((line) => [line.evidence.fact.id, line]));
  let shown: string[] = [];
  return quoteBlocks(lines.map(({ evidence }) => evidence)).map((block, index) => {
    const line = byFact.get(block.sentences[0]?.factIds[0] ?? "");
    const governing = line?.unit.labels ?? [];
    // What is nested or listed below a labelled paragraph stands under its label.
    const isParagraph = block.kind === "prose" && block.depth === 0;
    const missing = governing.filter(
      (label) => !line?.text.startsWith(label) && (isParagraph || !shown.includes(label)),
    );
    if (isParagraph) shown = governing;
    else if (block.depth === 0) shown = shown.filter((label) => governing.includes(label));
    const label = [...(index === 0 ? place : []), ...missing].join(" › ");
    return label ? { ...block, label } : block;
  });
}
