import fc from "fast-check";
import { expect, it } from "vitest";
import type { RunEvent, StoredEvent } from "./events";
import { reduceRun, viewOf, waitingFor } from "./run-view";

function interviewOf(answered: boolean[], index: number): RunEvent[] {
  const personaId = `p${index}`;
  return [
    { type: "interview.started", persona: { id: personaId, name: personaId, focus: "" } },
    ...answered.flatMap((hasFact, turn): RunEvent[] => {
      const questionId = `${personaId}-${turn}`;
      const fact = { id: `f${questionId}`, questionId, passageId: "a", statement: "A.", quote: "A.", start: 0, end: 2 };
      return [
        { type: "question.asked", question: { id: questionId, personaId, turn: turn + 1, text: "?", queries: [] } },
        { type: "passages.retrieved", questionId, hits: [], keywords: [] },
        { type: "question.answered", questionId, facts: hasFact ? [fact] : [] },
      ];
    }),
  ];
}

const stored = (events: RunEvent[]): StoredEvent[] =>
  events.map((event, index) => ({ ...event, seq: index + 1, at: 0, step: null }));

/** Parallel interviews, and one of the orders in which their steps may finish. */
const runs = fc
  .tuple(
    fc.array(fc.array(fc.boolean(), { maxLength: 4 }), { minLength: 1, maxLength: 12 }),
    fc.infiniteStream(fc.nat()),
  )
  .map(([panel, picks]) => {
    const branches = panel.map(interviewOf);
    const inTurn = stored(branches.flat());
    const mixed: RunEvent[] = [];
    while (mixed.length < inTurn.length) {
      const open = branches.filter((branch) => branch.length);
      mixed.push(...(open[picks.next().value % open.length]?.splice(0, 1) ?? []));
    }
    return { panel, inTurn, mixed: stored(mixed) };
  });

it("shows the same interviews in whatever order parallel steps finished", () => {
  fc.assert(
    fc.property(runs, ({ panel, inTurn, mixed }) => {
      expect(viewOf(mixed)).toEqual(viewOf(inTurn));
      expect(viewOf(mixed).interviews.map(({ turns }) => turns.map(({ facts }) => facts?.length === 1))).toEqual(panel);
    }),
  );
});

it("has no gap and no duplicate after a reload at any point, even if events are sent again", () => {
  fc.assert(
    fc.property(runs, fc.nat(), fc.nat(), ({ mixed }, cut, overlap) => {
      const rendered = cut % (mixed.length + 1);
      const page = JSON.parse(JSON.stringify(viewOf(mixed.slice(0, rendered))));
      const before = structuredClone(page);
      expect(mixed.slice(overlap % (rendered + 1)).reduce(reduceRun, page)).toEqual(viewOf(mixed));
      expect(page).toEqual(before);
    }),
  );
});

it("knows what a waiting run waits for", () => {
  const waiting: RunEvent = { type: "status.changed", status: "waiting", message: null };
  expect(waitingFor(viewOf(stored([waiting])))).toBe("personas");
  expect(waitingFor(viewOf(stored([{ type: "outline.revised", outline: [] }, waiting])))).toBe("outline");
  expect(waitingFor(viewOf(stored([waiting, { ...waiting, status: "queued" }])))).toBeNull();
});
