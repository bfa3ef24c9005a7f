import type { Passage, TextKind, Unit } from "#lib/domain/library/document";
import { defused, defusedLines } from "./fence";

export type LabelledUnit = { passage: Passage; unit: Unit };

const KIND_NOTES = { prose: "", item: "(list item) ", step: "(step) ", row: "(table row) " };

/** Code keeps its own lines, since its indentation has a meaning. */
export function labelledLine(label: string, kind: TextKind, text: string): string {
  if (kind === "code") return `[${label}] (code)\n\`\`\`\n${defusedLines(text)}\n\`\`\``;
  return `[${label}] ${KIND_NOTES[kind]}${defused(text)}`;
}

/** Where a passage is from, which is also whom and what its words are about. */
export function sourceLine({ document, headings }: Passage): string {
  const outside = document.source === "web" || document.source === "wikipedia" ? " (outside source)" : "";
  return defused(`From: ${[...new Set([document.title, ...headings])].join(" > ")}${outside}`);
}

/** Passages as a model reads them: a labelled line for each sentence, row or code block. */
export function passageLines(passages: Passage[]): { lines: string[]; units: Map<string, LabelledUnit> } {
  const units = new Map<string, LabelledUnit>();
  const lines = passages.flatMap((passage) => {
    const own = passage.units.flatMap((unit, index) => {
      const label = `S${units.size + 1}`;
      units.set(label, { passage, unit });
      const { leadIn } = unit;
      const unseen = leadIn && leadIn !== passage.units[index - 1]?.leadIn && !passage.text.includes(leadIn);
      const line = labelledLine(label, unit.kind, passage.text.slice(unit.start, unit.end));
      return unseen ? [`Introduced by: ${defused(leadIn)}`, line] : [line];
    });
    return ["", sourceLine(passage), ...own];
  });
  return { lines, units };
}
