import type { Block, Section, Sentence } from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { lettersOf } from "#lib/domain/article/copied";
import type { Evidence } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import { citedBy } from "./faults";
import { runsOf } from "./runs";

/** A short rule can often be put only one way. From this many words on, a reader would take a copy for our own prose. */
const LONG_RUN = 30;

/** Sets a long run of a source's own sentences as a quotation. Lists, tables and code are plainly the source's. */
export function quoteLongCopies(sections: Section[], evidence: Evidence[]): Section[] {
  const copies = (sentence: Sentence) =>
    !endsInColon(sentence.text) &&
    citedBy([sentence], evidence).some(({ passage }) => lettersOf(passage.text).includes(lettersOf(sentence.text)));
  const isLong = (run: Sentence[]) =>
    run.every(copies) && run.reduce((sum, { text }) => sum + wordCount(text), 0) >= LONG_RUN;

  function split(block: Block): Block[] {
    if (block.kind !== "prose" || block.quotation) return [block];
    const quoted = new Set(runsOf(block.sentences, copies).filter(isLong).flat());
    return runsOf(block.sentences, (sentence) => quoted.has(sentence)).map((sentences) => ({
      ...block,
      sentences,
      ...(sentences.some((sentence) => quoted.has(sentence)) && { quotation: true }),
    }));
  }
  return sections.map((section) => ({ ...section, blocks: section.blocks.flatMap(split) }));
}
