import type { Block, Section } from "#lib/domain/body";
import type { Passage } from "#lib/domain/document";
import { wordCount } from "#lib/domain/word-count";
import { stems } from "#lib/domain/words";
import { OVERRUN } from "../evidence/length";
import { quoteBlocks } from "../evidence/quote-blocks";
import type { Step, Writer } from "../writer";
import { inReadingOrder } from "./answer";
import { choose } from "./choose";
import { type Quotable, quotablesOf } from "./quotables";
import type { Study } from "./study";
import { tidyHeading } from "./subjects";

/** Quotations from one place that run longer than this get a subheading instead of a run-in label. */
const SUBSECTION_WORDS = 70;

/** Says where a quotation stands, and so whom it is for: its title and headings, less what the reader has been told. */
export function placeOf({ document, headings }: Passage, told: string[]): string {
  const said = told.map((text) => new Set(stems(text)));
  const kept: string[] = [];
  for (const part of [document.title, ...headings].map(tidyHeading).reverse()) {
    const terms = new Set(stems(part));
    if (told.includes(part) || (terms.size > 0 && said.some((known) => terms.isSubsetOf(known)))) continue;
    kept.unshift(part);
    said.push(terms);
  }
  return kept.join(" › ");
}

export function labelled(blocks: Block[], label: string): Block[] | null {
  const [first, ...rest] = blocks;
  if (!label) return blocks;
  return first?.kind === "prose" ? [{ ...first, label }, ...rest] : null;
}

/** The section's facts in the sources' own words and order, each run of them under the place that it comes from. */
export async function section(study: Study, step: Step, input: Parameters<Writer["section"]>[1]): Promise<Section[]> {
  const { heading, scope } = input.section;
  const all = await quotablesOf(study, step, input.evidence, input.rewrite?.instruction || `${heading}. ${scope}`);
  const room = input.words * OVERRUN;
  const fits = all.reduce((sum, { text }) => sum + wordCount(text), 0) <= room;
  const chosen = new Set(fits ? all : choose(all, { words: room }));
  const kept = all.filter((one) => chosen.size === 0 || chosen.has(one));
  const places = Map.groupBy(inReadingOrder(kept), ({ passage }: Quotable) =>
    [passage.document.id, ...passage.headings].join("\n"),
  );

  const sections: Section[] = [{ heading, level: 2, blocks: [] }];
  let above: Passage | undefined;
  for (const run of places.values()) {
    const passage = run[0]?.passage;
    if (!passage) continue;
    // A title is named once; what follows from the same document needs only its headings.
    const told = [
      heading,
      ...(above?.document.id === passage.document.id ? [tidyHeading(passage.document.title)] : []),
    ];
    const place = placeOf(passage, told) || (above ? placeOf(passage, []) : "");
    const blocks = quoteBlocks(run.map(({ evidence }) => evidence));
    const short = !above || run.reduce((sum, { text }) => sum + wordCount(text), 0) <= SUBSECTION_WORDS;
    const inline = short && sections.length === 1 ? labelled(blocks, place) : null;
    if (inline) sections[0]?.blocks.push(...inline);
    else sections.push({ heading: place, level: 3, blocks });
    above = passage;
  }
  return sections;
}
