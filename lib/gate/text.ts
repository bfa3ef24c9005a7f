import { oneLine } from "#lib/domain/text/one-line";
import { plural } from "#lib/domain/text/plural";
import { detailsOf, kindOf, type Outcome, worstFirst } from "./outcome";

export function textReport({ flagged }: Outcome): string {
  return worstFirst(flagged)
    .map(({ file, sentence }) => [oneLine(`${file}:${sentence.line}: ${sentence.text}`), ...detailsOf(sentence)])
    .map((lines) => `${lines.join("\n  ")}\n\n`)
    .join("");
}

/** Such as "3 of 40 sentences flagged: 1 contradicted, 2 unsupported. 5 dismissed." */
export function summaryLine({ flagged, summary }: Outcome): string {
  const kinds = [...Map.groupBy(worstFirst(flagged), ({ sentence }) => kindOf(sentence))];
  const counts = kinds.map(([kind, { length }]) => `${length} ${kind}`).join(", ");
  return [
    `${summary.flagged} of ${plural(summary.sentences, "sentence")} flagged${counts && `: ${counts}`}.`,
    summary.dismissed > 0 && `${summary.dismissed} dismissed.`,
    summary.unreadable > 0 && `${plural(summary.unreadable, "page")} could not be read.`,
    summary.failure,
  ]
    .filter(Boolean)
    .join(" ");
}
