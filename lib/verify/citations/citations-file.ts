import { Document, isScalar, isSeq, parse, visit } from "yaml";
import { z } from "zod";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { messageOf, Problem, parseInput } from "#lib/domain/problem";
import { ALIKE, tokensOf, wordingKey, wordingLikeness } from "#lib/domain/review/stale";
import { dismissalKey } from "../dismissals";
import type { Page } from "../page";
import { type PublishedQuote, quoteSchema } from "./published-quote";

const sentenceSchema = z.object({
  text: z.string(),
  /** Set if its flags were settled before it was published: the key of the statement that they were settled for. */
  accepted: z.string().optional(),
  cites: z.array(quoteSchema).optional(),
});

const fileSchema = z.object({
  format: z.literal(1, "It is from a newer version of Stormdesk"),
  article: z.string(),
  revision: z.int(),
  /** Hashes of what was published, by which later edits are known. */
  published: z.object({ title: z.string(), text: z.string() }),
  sections: z.array(z.object({ heading: z.string().nullable(), sentences: z.array(sentenceSchema) })),
  /** By cited section: a short hash of each of its sentences, by which additions are known. */
  neighbours: z.record(z.string(), z.string()),
});
export type CitationsFile = z.infer<typeof fileSchema>;

export const sectionName = ({ origin, section }: PublishedQuote): string => [origin, ...section.slice(1)].join(" › ");

export function parseCitations(text: string, name: string): CitationsFile {
  try {
    return parseInput(fileSchema, parse(text));
  } catch (error) {
    throw new Problem("unreadable", `${name} cannot be read as citations: ${messageOf(error).split("\n")[0]}`);
  }
}

export function citationsText(file: CitationsFile): string {
  const document = new Document(file, { aliasDuplicateObjects: false });
  document.commentBefore = " Written by `stormdesk publish`, read by `stormdesk verify`. Keep it beside its page.";
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === "section" && isSeq(value)) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** Gives a page's sentences the citations that they were published with. One that was reworded since inherits them. */
export function applyCitations(page: Page, { sections, neighbours }: CitationsFile): void {
  const statements = statementsOf(page);
  const published = sections.flatMap(({ heading, sentences }) =>
    sentences.map((one) => ({ ...one, heading, key: wordingKey(one.text), tokens: new Set(tokensOf(one.text)) })),
  );
  const byKey = Map.groupBy(published, ({ key }) => key);
  const unused = new Set(published);
  const sentences = page.sections.flatMap(({ heading, blocks }) =>
    blocks.flatMap((block) => block.sentences.map(({ id, text }) => ({ id, text, heading }))),
  );

  function cite(id: string, entry: (typeof published)[number], edited: boolean): void {
    const origin = page.origins.get(id);
    if (!origin || (edited && origin.citations.length)) return;
    unused.delete(entry);
    origin.accepted = entry.accepted === dismissalKey([], statements.get(id) as Statement);
    if (!entry.cites?.length) return;
    origin.edited = edited;
    origin.citations = entry.cites.map((quote) => ({
      origin: quote.origin,
      quote: quote.quote,
      headings: quote.section.slice(1),
      published: { ...quote, neighbours: neighbours[sectionName(quote)] },
    }));
  }

  const reworded = sentences.filter(({ id, text, heading }) => {
    // The same words may stand under several headings, on other evidence.
    const fit = (entry: (typeof published)[number]) =>
      2 * Number(entry.heading === heading) + Number(unused.has(entry));
    const [same] = byKey.get(wordingKey(text))?.toSorted((one, other) => fit(other) - fit(one)) ?? [];
    if (same) cite(id, same, false);
    return !same;
  });
  for (const { id, text } of reworded) {
    const tokens = new Set(tokensOf(text));
    const [closest] = [...unused]
      .map((entry) => ({ entry, likeness: wordingLikeness(entry.tokens, tokens) }))
      .sort((one, other) => other.likeness - one.likeness);
    if (closest && closest.likeness >= ALIKE) cite(id, closest.entry, true);
  }
}
