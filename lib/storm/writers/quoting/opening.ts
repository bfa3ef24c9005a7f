import { pointsBack } from "#lib/domain/article/connectives";
import type { Brief } from "#lib/domain/run/brief";
import { evidenceAt } from "#lib/domain/run/research";
import { leadWords } from "#lib/storm/evidence/length";
import { inReadingOrder } from "./choose";
import { limits } from "./exceptions";
import { piecesOf, sizeOf } from "./lines";
import { narrowings } from "./place";
import { isFirm } from "./substance";
import type { Candidate } from "./worth";

/** In words. One sentence with its condition and its exception may need this many, however short the article. */
const ONE_RULE = 60;

/** The ways to open: a sentence that can stand first, with all that it needs and all that needs it. The best first. */
function openingsOf<One extends Candidate>(brief: Brief, pieces: Map<One, One[]>): One[][] {
  const leaning = Map.groupBy(pieces.values(), ([line]) => line?.passage.id);
  const openings = [...pieces].flatMap(([line, piece]) => {
    if (!line.worth || line.unit.kind !== "prose") return [];
    const sharing = leaning.get(line.passage.id)?.filter((other) => other.some((one) => piece.includes(one))) ?? [];
    const lines = inReadingOrder([...new Set(sharing.flat())]);
    const isProse = lines.every(({ unit }) => unit.kind === "prose" && unit.depth === 0);
    if (!isProse || pointsBack(lines[0]?.text ?? "") || sizeOf(lines) > Math.max(ONE_RULE, leadWords(brief))) return [];
    const isNarrow = narrowings(evidenceAt(line.passage, line.unit), brief.topic).length > 0;
    // A document says what it is about in its introduction, and a paragraph in its first sentence.
    const isFirst = line.passage.units.find(({ block }) => block === line.unit.block) === line.unit;
    const position = line.passage.ordinal === 0 ? 2 : isFirst ? 1 : 0.2;
    return [
      { lines, merit: line.worth ** 0.6 * line.closeness * position * (isNarrow ? 0.5 : 1) * (isFirm(line) ? 1 : 0.5) },
    ];
  });
  return openings.sort((a, b) => b.merit - a.merit).map(({ lines }) => lines);
}

/** What answers the topic best, then the exceptions that its document makes to it. */
export function leadOf<One extends Candidate>(brief: Brief, all: One[]): One[] {
  const pieces = piecesOf(all);
  const [rule = [], ...others] = openingsOf(brief, pieces);
  const limiting = others.filter((other) => other.some((line) => rule.some((own) => limits(line, own))));
  const lines = new Set(rule);
  for (const more of limiting) {
    if (sizeOf([...lines, ...more]) <= Math.min(2 * Math.max(ONE_RULE, leadWords(brief)), brief.words * 0.7))
      for (const line of more) lines.add(line);
  }
  return [...lines];
}

/** Whether a line only winds up to the lead in its paragraph. Without the lead after it, it would point at nothing. */
export function leadsUpTo([first]: Candidate[], line: Candidate): boolean {
  const { passage, unit } = line;
  const isBefore = passage.id === first?.passage.id && unit.block === first.unit.block && unit.start < first.unit.start;
  return isBefore && !isFirm(line);
}
