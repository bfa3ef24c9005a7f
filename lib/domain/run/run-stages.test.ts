import { expect, test } from "vitest";
import { briefSchema } from "./brief";
import { factsOf, gapsOf, mergeInterviews, sourcesOf } from "./interviews";
import { stagesOf } from "./run-stages";
import { EMPTY_RUN_VIEW, type InterviewView, type TurnView } from "./run-view";

const brief = briefSchema.parse({ topic: "Cancelling", perspectives: 1 });

function turn(id: string, documents: string[], used: string[] | null): TurnView {
  const fact = (passageId: string) => ({
    id: id + passageId,
    questionId: id,
    passageId,
    statement: "",
    quote: "",
    start: 0,
    end: 0,
  });
  const hits = documents.map((title) => ({ passageId: title, documentId: title, title, source: "library" as const }));
  return { id, personaId: "", turn: 1, text: id, queries: [], keywords: [], hits, facts: used?.map(fact) ?? null };
}

const interview = (id: string, turns: TurnView[], endedEarly = false): InterviewView => ({
  persona: { id, name: id, focus: "" },
  turns,
  endedEarly,
});

const interviews = [
  interview("p0", [turn("answered", ["Plans", "Refunds"], ["Refunds"]), turn("open", [], null)]),
  interview("p1", [turn("declined", ["Plans"], [])], true),
];

test("an interview that ends early takes its unasked turns out of the total", () => {
  const view = { ...EMPTY_RUN_VIEW, personas: interviews.map(({ persona }) => persona), interviews };
  expect(stagesOf(view, brief).slice(0, 2)).toEqual([
    { name: "Perspectives", detail: "2 chosen", progress: 1 },
    { name: "Interviews", detail: "2 of 4 questions · 1 fact", progress: 0.5 },
  ]);
});

test("a run that waits at its personas is still in the first stage", () => {
  const personas = interviews.map(({ persona }) => persona);
  const stages = stagesOf({ ...EMPTY_RUN_VIEW, status: "waiting", personas }, brief);
  expect(stages.find(({ progress }) => progress < 1)?.name).toBe("Perspectives");
});

test("a gap is a refusal, never an open question or a skipped reply", () => {
  const skipped = interview("p2", [{ ...turn("skipped", ["Plans"], []), skipped: true }]);
  expect(gapsOf([...interviews, skipped]).map(({ id }) => id)).toEqual(["declined"]);
});

test("sources are listed once, the most fruitful first, and words found twice count once", () => {
  const asked = ["first", "second"].map((id) => interview("person-a", [turn(id, ["Backups"], ["Backups"])]));
  const all = mergeInterviews([...interviews, ...asked]);
  expect(all.map(({ turns }) => turns.length)).toEqual([2, 1, 2]);
  expect(factsOf(all).get("secondBackups")?.persona.id).toBe("person-a");
  expect(sourcesOf(all).map(({ title, facts }) => `${title} ${facts}`)).toEqual(["Refunds 1", "Backups 1", "Plans 0"]);
});
