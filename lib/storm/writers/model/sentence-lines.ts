import type { PlacedSentence } from "#lib/domain/article/body";
import { supportsOf } from "#lib/domain/article/structures";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { defused } from "./fence";

/** A sentence as a checker reads it: with all that a reader sees above it, and with each of its quotes in its scope. */
export function sentenceLines(
  label: string,
  { sentence, block, section }: PlacedSentence,
  cited: Evidence[],
): string[] {
  const supports = supportsOf(section).get(sentence) ?? [];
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
    ...cited.map((item) => defused(`Evidence (${scopeOf(item).join(" > ")}): ${item.fact.quote}`)),
  ];
}
