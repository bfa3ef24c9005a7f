import type { PageKind } from "#lib/domain/brief";
import type { Passage, Unit } from "#lib/domain/document";
import { sliceRich } from "#lib/domain/rich-text";
import { wordCount } from "#lib/domain/word-count";
import { stems } from "#lib/domain/words";
import type { Study } from "./study";
import { introducedBy, textOf } from "./ties";

/** A quotable unit, and how much an article on the topic would gain from it. */
export type Candidate = { passage: Passage; unit: Unit; text: string; worth: number };

const E = (name: string, value: number) => Number(process.env[name] ?? value);

export const contextOf = ({ document, headings }: Passage): string => [document.title, ...headings].join(" › ");

/** How closely each passage bears on the topic, from 0 to 1. */
export function relevanceOf(survey: Passage[], passages: Passage[]): Map<string, number> {
  const all = [...new Map([...survey, ...passages].map((passage) => [passage.id, passage])).values()];
  const byRank = new Map(survey.map(({ id }, rank) => [id, 1 / (1 + rank / E("RK", 6))]));
  const own = (passage: Passage) => byRank.get(passage.id) ?? 0;
  const pooled = (key: (passage: Passage) => string) => {
    const sums = [...Map.groupBy(survey, key)].map(
      ([name, group]) => [name, group.reduce((sum, passage, at) => sum + own(passage) / 2 ** at, 0)] as const,
    );
    const most = Math.max(...sums.map(([, sum]) => sum));
    const shares = new Map(sums.map(([name, sum]) => [name, sum / most]));
    return (passage: Passage) => shares.get(key(passage)) ?? 0;
  };
  const ofDocument = pooled(({ document }) => document.id);
  const ofSection = pooled(({ document, headings }) => [document.id, ...headings].join("\n"));
  return new Map(
    all.map((passage) => [passage.id, 0.5 * own(passage) + 0.25 * ofSection(passage) + 0.25 * ofDocument(passage)]),
  );
}

const FIGURE = /\d/;

function substanceOf(passage: Passage, unit: Unit, kind: PageKind): number {
  const text = textOf(passage, unit);
  const words = wordCount(text);
  if (!/\p{L}/u.test(text)) return 0;
  if (/[:：]$/.test(text) || introducedBy(passage, unit).length) return 0;
  const linked = sliceRich(passage, unit.start, unit.end)
    .spans.filter((span) => span.kind === "link")
    .reduce((sum, span) => sum + span.end - span.start, 0);
  return (
    Math.sqrt(Math.min(words, 40)) *
    (1 - linked / text.length) *
    (FIGURE.test(text) ? 1.4 : 1) *
    (unit.kind === "code" ? 0.3 : 1) *
    (kind ? 1 : 1)
  );
}

export async function weigh(
  study: Study,
  { subject, ranking }: { subject: string; ranking: Passage[] },
  passages: Passage[],
): Promise<Candidate[]> {
  const relevance = relevanceOf(ranking, passages);
  const units = passages.flatMap((passage) =>
    passage.units.map((unit) => ({ passage, unit, text: textOf(passage, unit) })),
  );
  const [closeness = []] = await study.similarity(
    [subject],
    units.map(({ text }) => text),
  );
  void stems;
  return units.map((one, index) => ({
    ...one,
    worth:
      substanceOf(one.passage, one.unit, study.brief.kind) *
      (relevance.get(one.passage.id) ?? 0) *
      (0.3 + (closeness[index] ?? 0)),
  }));
}
