import type { Section, Sentence } from "./body";

/**
 * Each code block that a sentence introduces, with that sentence. A reader sees its citation there, and not as a bare
 * number under the code. Code that opens a section or follows a table has none.
 */
export function introducersOf(sections: Section[]): Map<Sentence, Sentence> {
  const introducers = new Map<Sentence, Sentence>();
  for (const { blocks } of sections) {
    let last: Sentence | undefined;
    for (const { kind, sentences } of blocks) {
      if (kind !== "code") last = kind === "row" ? undefined : sentences.at(-1);
      else if (last) for (const code of sentences) introducers.set(code, last);
    }
  }
  return introducers;
}

/** The facts whose numbers stand after a sentence, each with the sentence that cites it. */
export function citationsShown(sentence: Sentence, introducers: Map<Sentence, Sentence>): Map<string, Sentence> {
  const introduced = [...introducers].flatMap(([code, introducer]) => (introducer === sentence ? [code] : []));
  const shown = new Map<string, Sentence>();
  for (const one of introducers.has(sentence) ? [] : [sentence, ...introduced])
    for (const factId of one.factIds) if (!shown.has(factId)) shown.set(factId, one);
  return shown;
}
