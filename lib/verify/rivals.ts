import { settlementsOf } from "#db/disagreements/settlements";
import { disagreementOf } from "#lib/checking/disagreement";
import { termsOf } from "#lib/domain/checking/clauses";
import { bearingOn } from "#lib/domain/checking/conflicts";
import { sameFigure, sameKind } from "#lib/domain/checking/figures";
import type { SourceNames } from "#lib/domain/checking/source-names";
import type { OtherPassage } from "#lib/domain/checking/verdict";
import { type Difference, differenceOf, readSentence } from "#lib/domain/disagreements/difference";
import { isProblem } from "#lib/domain/problem";
import type { Evidence } from "#lib/domain/run/research";
import { dismissalKey } from "./dismissals";
import { type Match, statedFigures } from "./found-evidence";

/** A sentence that bears a statement out, and one from elsewhere that cannot be right too. */
export type Rivalry = { ours: Evidence; theirs: Evidence };

/** Whether the statement repeats what is disputed, and not only another part of its source. */
function takesSide(text: string, { ours, theirs }: Rivalry, { kind, atIssue }: Difference): boolean {
  const said = ours.fact.quote.slice(atIssue[0].start, atIssue[0].end);
  if (kind !== "figure") return !termsOf(said).isDisjointFrom(termsOf(text));
  const rivals = statedFigures(theirs.fact.quote);
  const own = statedFigures(ours.fact.quote).filter(({ start }) => start === atIssue[0].start);
  return statedFigures(text).some(
    (one) => own.some((it) => sameKind(one, it)) && !rivals.some((it) => sameFigure(one, it)),
  );
}

/** Which of the sentences found for a statement disagree with its evidence. Rules go first, so few reach a model. */
export async function rivalriesAmong(
  text: string,
  evidence: Evidence[],
  matches: Match[],
  names: SourceNames,
): Promise<Rivalry[]> {
  const others = matches.filter(({ closeness }) => closeness > 0).map((match) => match.evidence);
  const read = others.map((theirs) => ({ theirs, other: readSentence(theirs) }));
  const found: Rivalry[] = [];
  for (const ours of evidence) {
    const one = readSentence(ours);
    for (const { theirs, other } of read) {
      const difference = theirs.passage.id !== ours.passage.id && differenceOf(one, other);
      if (!difference || !takesSide(text, { ours, theirs }, difference)) continue;
      // As for an article: where no model can be asked, the words decide.
      const disagree = await disagreementOf(ours, theirs, { names }).catch((error) =>
        isProblem(error, "unavailable") ? bearingOn(one, other) === "conflict" : Promise.reject(error),
      );
      if (disagree) found.push({ ours, theirs });
    }
  }
  return found;
}

/** Makes a function that gives the first rival that the team has not ruled out. Settling changes no source, so it is never cached. */
export async function openRivalFinder(
  collectionIds: string[],
): Promise<(rivalries?: Rivalry[]) => Evidence | undefined> {
  const settlements = (await Promise.all(collectionIds.map(settlementsOf))).flat();
  const winners = new Map(settlements.map(({ key, rightKey }) => [key, rightKey]));
  return (rivalries = []) =>
    rivalries.find(({ ours, theirs }) => {
      const winner = winners.get(dismissalKey([ours, theirs]));
      // Null: both were found right.
      return winner !== null && winner !== dismissalKey([ours]);
    })?.theirs;
}

export function asConflict({ passage, fact: { quote, start, end } }: Evidence): OtherPassage {
  const { title, id: documentId } = passage.document;
  return { kind: "conflict", passageId: passage.id, title, documentId, quote, start, end };
}
