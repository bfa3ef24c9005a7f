import type { Research } from "#lib/domain/article/article";
import type { Hit } from "./events";
import type { Fact, Persona } from "./research";
import type { InterviewView, TurnView } from "./run-view";

/** Stored research in the shape that a live run has, so that one set of components shows both. */
export function interviewsOf({ personas, turns, passages }: Research): InterviewView[] {
  const hits = new Map<string, Hit>(
    passages.map(({ id, document }) => [
      id,
      { passageId: id, documentId: document.id, title: document.title, source: document.source },
    ]),
  );
  return personas.map((persona) => ({
    persona,
    endedEarly: false,
    turns: turns
      .filter((turn) => turn.personaId === persona.id)
      .map(({ passageIds, ...turn }) => ({ ...turn, hits: passageIds.flatMap((id) => hits.get(id) ?? []) })),
  }));
}

/** Each question that a person asks is a run of its own. This gives each asker one interview. */
export function mergeInterviews(interviews: InterviewView[]): InterviewView[] {
  const merged = new Map<string, InterviewView>();
  for (const interview of interviews) {
    const earlier = merged.get(interview.persona.id)?.turns ?? [];
    merged.set(interview.persona.id, { ...interview, turns: [...earlier, ...interview.turns] });
  }
  return [...merged.values()];
}

function turnsOf(interviews: InterviewView[]): TurnView[] {
  return interviews.flatMap(({ turns }) => turns);
}

/** The questions that the expert declined. */
export function gapsOf(interviews: InterviewView[]): TurnView[] {
  return turnsOf(interviews).filter(({ facts, skipped }) => facts?.length === 0 && !skipped);
}

export type FoundFact = { fact: Fact; hit: Hit; persona: Persona };

/** Every fact with where it was found and who asked, by fact id. */
export function factsOf(interviews: InterviewView[]): Map<string, FoundFact> {
  const found = new Map<string, FoundFact>();
  for (const { persona, turns } of interviews) {
    for (const { facts, hits } of turns) {
      for (const fact of facts ?? []) {
        const hit = hits?.find(({ passageId }) => passageId === fact.passageId);
        if (hit) found.set(fact.id, { fact, hit, persona });
      }
    }
  }
  return found;
}

/** Several personas often find the same words. Such facts share a spot, and are counted once. */
export const spotOf = ({ passageId, start }: Fact): string => `${passageId}/${start}`;

export const countFacts = (facts: Fact[]): number => new Set(facts.map(spotOf)).size;

export type FoundSource = Omit<Hit, "passageId"> & { facts: number };

/** Every document that was retrieved, the most fruitful first. */
export function sourcesOf(interviews: InterviewView[]): FoundSource[] {
  const found = Map.groupBy(factsOf(interviews).values(), ({ hit }) => hit.documentId);
  const sources = new Map<string, FoundSource>();
  for (const { documentId, title, source } of turnsOf(interviews).flatMap(({ hits }) => hits ?? [])) {
    const facts = countFacts(found.get(documentId)?.map(({ fact }) => fact) ?? []);
    sources.set(documentId, { documentId, title, source, facts });
  }
  return [...sources.values()].sort((a, b) => b.facts - a.facts);
}
