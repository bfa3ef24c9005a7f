import type { Passage, TextKind, Unit } from "#lib/domain/library/document";
import { type Evidence, evidenceAt, scopeOf } from "#lib/domain/run/research";
import { defused, defusedLines } from "./fence";

export type LabelledUnit = { passage: Passage; unit: Unit };

const KIND_NOTES = { prose: "", item: "(list item) ", step: "(step) ", row: "(table row) " };

/** Code keeps its own lines, since its indentation has a meaning. */
export function labelledLine(label: string, kind: TextKind, text: string): string {
  if (kind === "code") return `[${label}] (code)\n\`\`\`\n${defusedLines(text)}\n\`\`\``;
  return `[${label}] ${KIND_NOTES[kind]}${defused(text)}`;
}

function scopeText(evidence: Evidence): string {
  const { document, headings } = evidence.passage;
  const outside = document.source === "web" || document.source === "wikipedia" ? " (outside source)" : "";
  const path = new Set([document.title, ...headings]);
  const under = scopeOf(evidence).filter((part) => !path.has(part));
  const from = defused(`From: ${[...path].join(" > ")}${outside}`);
  return under.length ? `${from}\nUnder: ${defused(under.join(" > "))}` : from;
}

/** Whom and what some words are about, if that differs from the words before. It is said whole, so that a label's end shows. */
export function scopeLines(evidence: Evidence, before: Evidence | undefined): string[] {
  const scope = scopeText(evidence);
  const isSame = before?.passage.document.id === evidence.passage.document.id && scopeText(before) === scope;
  return isSame ? [] : ["", scope];
}

/** Each document's together and in its own order, so that an exception or a next step stands where its author put it. */
export function inSourceOrder(evidence: Evidence[]): Evidence[] {
  return [...Map.groupBy(evidence, ({ passage }) => passage.document.id).values()].flatMap((own) =>
    own.toSorted((a, b) => a.passage.ordinal - b.passage.ordinal || a.fact.start - b.fact.start),
  );
}

/** Passages as a model reads them: a labelled line for each sentence, row or code block. */
export function passageLines(passages: Passage[]): { lines: string[]; units: Map<string, LabelledUnit> } {
  const units = new Map<string, LabelledUnit>();
  const unitOf = new Map(passages.flatMap((passage) => passage.units.map((unit) => [evidenceAt(passage, unit), unit])));
  const lines = inSourceOrder([...unitOf.keys()]).flatMap((one, index, all) => {
    const unit = unitOf.get(one);
    if (!unit) return [];
    const label = `S${index + 1}`;
    units.set(label, { passage: one.passage, unit });
    return [...scopeLines(one, all[index - 1]), labelledLine(label, unit.kind, one.fact.quote)];
  });
  return { lines, units };
}
