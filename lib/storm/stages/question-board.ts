import { BASIC_FACT_WRITER, type Persona } from "#lib/domain/run/research";

/**
 * Where interviews that run side by side show one another their questions. What a turn sees is fixed by its number and
 * not by timing, so a resumed run writes the same prompts and is not charged for them again.
 */
export type QuestionBoard = {
  /** What the others ask before this turn. It waits for them, and fails if they have failed. */
  askedBefore(personaId: string, turn: number): Promise<string[]>;
  /** Null if the interview has ended. */
  questionOf(personaId: string, turn: number): Promise<string | null>;
  post(personaId: string, turn: number, text: string): void;
  /** Releases whoever waits for a question that this interview never reaches. */
  track(personaId: string, interview: Promise<unknown>): void;
};

/** With `headStart`, the basic fact writer begins before the panel is known, and stays one question ahead of it. */
export function openBoard(panel: () => Promise<Persona[]>, turns: number, headStart: boolean): QuestionBoard {
  const slots = new Map<string, PromiseWithResolvers<string | null>>();
  function slotOf(personaId: string, turn: number): PromiseWithResolvers<string | null> {
    const key = `${personaId}/${turn}`;
    const slot = slots.get(key) ?? Promise.withResolvers();
    // The failure is reported by the interview itself, and nobody may be waiting here.
    if (!slots.has(key)) slot.promise.catch(() => {});
    slots.set(key, slot);
    return slot;
  }
  const upTo = (personaId: string, last: number) => Array.from({ length: last }, (_, at) => slotOf(personaId, at + 1));
  const isAhead = (personaId: string) => headStart && personaId === BASIC_FACT_WRITER.id;

  return {
    async askedBefore(personaId, turn) {
      if (turn === 1 && isAhead(personaId)) return [];
      const others = (await panel()).filter(({ id }) => id !== personaId);
      const earlier = others.flatMap(({ id }) => upTo(id, isAhead(id) ? turn : turn - 1));
      return (await Promise.all(earlier.map(({ promise }) => promise))).filter((text) => text !== null);
    },
    questionOf: (personaId, turn) => slotOf(personaId, turn).promise,
    post: (personaId, turn, text) => slotOf(personaId, turn).resolve(text),
    track(personaId, interview) {
      for (const { resolve, reject } of upTo(personaId, turns)) interview.then(() => resolve(null), reject);
    },
  };
}
