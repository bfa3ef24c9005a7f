import type { RevisionContent } from "#lib/domain/article/article";
import {
  claimsOf,
  type HeldBack,
  makeSentence,
  mapSentences,
  type PlacedSentence,
  type Sentence,
} from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import { rowSentence } from "#lib/domain/prose/rows";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { plain, type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { splitSentences } from "#lib/domain/text/sentences";

function quotedUnits({ block }: PlacedSentence, evidence: Evidence): (Sentence | null)[] {
  const { fact, passage } = evidence;
  return unitsOf(evidence).map((unit) => {
    if ((unit.kind === "code") !== (block.kind === "code")) return null;
    if (block.kind !== "row") return makeSentence(sliceRich(passage, unit.start, unit.end), [fact.id]);
    // A source's row fits only a table that has all of its columns.
    const { cells = [] } = unit;
    const { columns = [] } = block;
    if (cells.length === 0 || cells.some(({ column }) => !columns.includes(column))) return null;
    const values = columns.map((name) => cells.find(({ column }) => column === name));
    return rowSentence(
      values.map((cell) => (cell ? sliceRich(passage, cell.start, cell.end) : plain(""))),
      [fact.id],
    );
  });
}

/** The source's own whole sentences in place of this one. Null if they say the same already, or cannot stand there. */
export function sourceWords(placed: PlacedSentence, evidence: Evidence[]): Sentence[] | null {
  const quoted = evidence.flatMap((cited) => quotedUnits(placed, cited));
  const byText = new Map<string, Sentence>();
  for (const sentence of quoted) {
    if (!sentence) return null;
    const factIds = [...(byText.get(sentence.text)?.factIds ?? []), ...sentence.factIds];
    byText.set(sentence.text, { ...sentence, ...makeSentence(sentence, factIds) });
  }
  const same = byText.size === 1 && byText.has(placed.sentence.text);
  return byText.size === 0 || same ? null : [...byText.values()];
}

/** A link or inline code survives if its words are still there, once. */
function withSpansOf(old: RichText, text: string): RichText {
  const spans = old.spans.flatMap((span) => {
    const words = old.text.slice(span.start, span.end);
    const start = text.indexOf(words);
    return words && start >= 0 && start === text.lastIndexOf(words)
      ? [{ ...span, start, end: start + words.length }]
      : [];
  });
  return { text, spans };
}

function typedSentences({ sentence, block }: PlacedSentence, wording: string): Sentence[] {
  if (block.kind === "code") return [makeSentence(plain(wording.trimEnd()), sentence.factIds)];
  const text = wording.replace(/\s+/g, " ").trim();
  if (block.kind !== "row") {
    const rich = withSpansOf(sentence, text);
    const whole = rich.spans.filter(({ kind }) => kind === "code" || kind === "link");
    return splitSentences(text, whole).map(({ start, end }) =>
      makeSentence(sliceRich(rich, start, end), sentence.factIds),
    );
  }
  const values = text.split(/(?<=^| )\|(?= |$)/).map((value) => withSpansOf(sentence, value.trim()));
  const expected = sentence.cells?.length ?? 1;
  if (values.length !== expected)
    throw new Problem("invalid", `This row has ${expected} cells. Put " | " between them.`);
  return [rowSentence(values, sentence.factIds)];
}

/** Plain text that a person typed in a sentence's place. It keeps the sentence's citations. */
export function reworded(placed: PlacedSentence, wording: string): Sentence[] {
  if (!wording.trim()) throw new Problem("invalid", "Type the new wording.");
  const sentences = typedSentences(placed, wording);
  if (sentences.length === 1 && sentences[0]?.text === placed.sentence.text)
    throw new Problem("invalid", "The wording is the same as before.");
  return sentences;
}

export function findSentence({ sections }: Pick<RevisionContent, "sections">, sentenceId: string): PlacedSentence {
  const placed = claimsOf(sections).find(({ sentence }) => sentence.id === sentenceId);
  if (placed) return placed;
  throw new Problem("conflict", "That sentence has been changed or removed meanwhile. Look at the latest revision.");
}

export function withReplaced(content: RevisionContent, sentenceId: string, replacement: Sentence[]): RevisionContent {
  const sections = mapSentences(content.sections, (sentence) =>
    sentence.id === sentenceId ? replacement : [sentence],
  );
  return { title: content.title, heldBack: content.heldBack, sections };
}

/** Takes a sentence out, to the held-back list from which it can be restored. */
export function withHeldBack(
  content: RevisionContent,
  { sentence, section }: PlacedSentence,
  reason: string,
): RevisionContent {
  const held: HeldBack = { text: sentence.text, factIds: sentence.factIds, heading: section.heading, reason };
  return { ...withReplaced(content, sentence.id, []), heldBack: [...content.heldBack, held] };
}

/** Puts a held-back sentence at the end of its section, which is made again if it is gone. */
export function withRestored(content: RevisionContent, held: HeldBack, factIds: string[]): RevisionContent {
  const { heading } = held;
  const sections = structuredClone(content.sections);
  let section = sections.find((other) => other.heading === heading);
  if (!section) {
    section = { heading, level: heading === null ? 1 : 2, blocks: [] };
    sections.splice(heading === null ? 0 : sections.length, 0, section);
  }
  const kind = held.text.includes("\n") ? "code" : "prose";
  section.blocks.push({ kind, depth: 0, sentences: [makeSentence(plain(held.text), factIds)] });
  return { title: content.title, sections, heldBack: content.heldBack.filter((other) => other !== held) };
}
