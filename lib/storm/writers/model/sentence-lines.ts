import type { PlacedSentence } from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { supportsOf, withDependents } from "#lib/domain/article/structures";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { citedBy } from "#lib/storm/evidence/faults";
import { defused } from "./fence";

/** A sentence as a checker reads it: with all that a reader sees above it, and with each of its quotes in its scope. */
export function sentenceLines(
  label: string,
  { sentence, block, section }: PlacedSentence,
  evidence: Evidence[],
): string[] {
  const supports = supportsOf(section).get(sentence) ?? [];
  // A lead-in is half a sentence without its list.
  const whole = endsInColon(sentence.text) ? withDependents(section, [sentence]) : [sentence];
  const introduced = whole.slice(1).map(({ text }) => text);
  const context = [
    section.heading,
    block.label,
    ...supports.map(({ text }) => text),
    block.columns?.join(" | "),
  ].filter(Boolean);
  return [
    "",
    `[${label}] ${defused(sentence.text)}`,
    ...(context.length ? [`Stands under: ${defused(context.join(" > "))}`] : []),
    ...(introduced.length ? [`Introduces: ${defused(introduced.join(" / "))}`] : []),
    ...citedBy(whole, evidence).map((item) => defused(`Evidence (${scopeOf(item).join(" > ")}): ${item.fact.quote}`)),
  ];
}
