import type { Passage } from "#lib/domain/library/document";
import { stems } from "#lib/domain/text/words";

export type SourceNames = {
  /** Stems that most of the sources use, such as the company's name. They set no source apart. */
  common: Set<string>;
  /** The names that the sources use most, and so those that their "we" may stand for. */
  publishers: string[];
  documents: number;
};

/** Capitalised within a sentence, or shaped like "37signals". */
const NAME = /(?<=\p{Ll},? )\p{Lu}[\p{L}\d]+|\b\d+\p{L}{3,}|\b\p{Lu}\p{Ll}+\p{Lu}\p{L}+/gu;
const MOST_PUBLISHERS = 2;

/** What `itemsIn` finds in at least some number of documents, the most widespread first. */
function widespread(texts: string[], itemsIn: (text: string) => string[], least: number): string[] {
  const uses = Map.groupBy(
    texts.flatMap((text) => [...new Set(itemsIn(text))]),
    (item) => item,
  );
  return [...uses]
    .filter(([, { length }]) => length >= least)
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([item]) => item);
}

export function sourceNames(passages: Passage[]): SourceNames {
  const texts = [...Map.groupBy(passages, ({ document }) => document.id).values()].map((own) =>
    own.flatMap(({ document, headings, text }) => [document.title, ...headings, text]).join("\n"),
  );
  return {
    documents: texts.length,
    common: new Set(widespread(texts, stems, Math.max(3, texts.length * 0.75))),
    publishers: widespread(
      texts,
      (text) => text.match(NAME) ?? [],
      Math.min(texts.length, Math.max(2, texts.length / 3)),
    ).slice(0, MOST_PUBLISHERS),
  };
}
