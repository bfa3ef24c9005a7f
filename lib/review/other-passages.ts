import { disagreementOf } from "#lib/checking/disagreement";
import { bearingOn, likeness, type ReadFact, readFact } from "#lib/domain/checking/conflicts";
import type { OtherPassage } from "#lib/domain/checking/verdict";
import type { Passage } from "#lib/domain/library/document";
import { isProblem } from "#lib/domain/problem";
import type { Brief } from "#lib/domain/run/brief";
import { type Evidence, evidenceAt } from "#lib/domain/run/research";
import { searchLibrary } from "#lib/search/search";

const SEARCHED = 6;
const SHOWN = 3;
const LONGEST_QUERY = 1000;
const ORDER: OtherPassage["kind"][] = ["conflict", "exception", "related"];

function factsIn(passage: Passage): ReadFact[] {
  return passage.units.filter(({ kind }) => kind !== "code").map((unit) => readFact(evidenceAt(passage, unit)));
}

/** Words alone find a conflict too readily, so the models must find one too, unless they cannot be asked. */
async function disagree(one: Evidence, other: Evidence): Promise<boolean> {
  try {
    return (await disagreementOf(one, other)) !== null;
  } catch (error) {
    if (isProblem(error, "unavailable")) return true;
    throw error;
  }
}

/**
 * Makes a function that finds what else the library and the article's other facts say on a sentence's facts, conflicts
 * and exceptions first.
 */
export function otherPassagesFinder(
  { collectionIds, leaveOut }: Pick<Brief, "collectionIds" | "leaveOut">,
  learned: Evidence[],
): (evidence: Evidence[]) => Promise<OtherPassage[]> {
  // No search of the library finds these. Its own facts are left to that search, which sees only current versions.
  const outside = learned.filter(({ passage }) => passage.document.source !== "library").map(readFact);
  const read = new Map<string, ReadFact[]>();
  const cached = (passage: Passage) => {
    if (!read.has(passage.id)) read.set(passage.id, factsIn(passage));
    return read.get(passage.id) ?? [];
  };

  return async (evidence) => {
    const found: { other: ReadFact; kind: OtherPassage["kind"]; rank: number }[] = [];
    for (const own of evidence.map(readFact)) {
      const query = own.fact.quote.slice(0, LONGEST_QUERY);
      const hits = await searchLibrary({ collectionIds, leaveOut, query, topK: SEARCHED, mode: "lexical" });
      for (const other of [...hits.flatMap(({ passage }) => cached(passage)), ...outside]) {
        if (evidence.some(({ fact }) => fact.quote.includes(other.fact.quote))) continue;
        let kind = bearingOn(own, other);
        if (kind === "conflict" && !(await disagree(own, other))) kind = "related";
        // The reviewer already sees the sentence's own passage, so only an exception in it is pointed out.
        if (!kind || (kind === "related" && other.passage.id === own.passage.id)) continue;
        found.push({ other, kind, rank: ORDER.indexOf(kind) - likeness(own.terms, other.terms) / 2 });
      }
    }
    found.sort((one, other) => one.rank - other.rank);
    return found
      .filter(({ other }, index) => found.findIndex((it) => it.other.fact.quote === other.fact.quote) === index)
      .slice(0, SHOWN)
      .map(({ kind, other: { fact, passage } }) => ({
        kind,
        passageId: passage.id,
        title: passage.document.title,
        documentId: passage.document.id,
        quote: fact.quote,
        start: fact.start,
        end: fact.end,
      }));
  };
}
