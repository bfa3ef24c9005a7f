import type { Exemplar } from "#lib/domain/library/document";
import type { EventOf } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER, type Persona } from "#lib/domain/run/research";
import { orSkip } from "../branches";
import type { RunContext, Similarity } from "../context";
import type { PersonaDraft, QuestionDraft } from "../writers/writer";

const MOST_SUBJECTS = 6;
/** Rewordings of one focus score above this; different concerns about one topic stay well below. */
const ECHO = 0.85;

export async function findRelatedTopics(run: RunContext): Promise<string[]> {
  if (run.brief.perspectives === 0) return [];
  const { subjects } = await run.step("topics", async (step) => {
    const related = await orSkip(step, "The search for related topics", [], run.writer.relatedTopics(step));
    return { type: "topics.found", subjects: related.slice(0, MOST_SUBJECTS) };
  });
  return subjects;
}

export async function findExemplars(run: RunContext, subjects: string[]): Promise<Exemplar[]> {
  if (run.brief.perspectives === 0) return [];
  const { exemplars } = await run.step("exemplars", async (step) => ({
    type: "exemplars.found",
    exemplars: await run.sources.exemplars(step, [run.brief.topic, ...subjects]),
  }));
  return exemplars;
}

/** Names the two personas that would ask the same questions, if there are any. */
export async function findEcho(personas: PersonaDraft[], similarity: Similarity): Promise<string | null> {
  if (personas.length < 2) return null;
  const focuses = personas.map(({ name, focus }) => focus || name);
  const scores = await similarity(focuses, focuses);
  for (const [index, one] of personas.entries()) {
    const other = personas.find((_, later) => later > index && (scores[index]?.[later] ?? 0) >= ECHO);
    if (other) return `Echo panel: “${one.name}” and “${other.name}” have nearly the same focus.`;
  }
  return null;
}

/** `openings` holds the first question of each persona that came with one, by its id. */
export type Panel = { personas: Persona[]; openings: Record<string, QuestionDraft> };

/** The whole panel, with the basic fact writer first, as a person has approved it if the brief asks for that. */
export async function choosePersonas(run: RunContext, exemplars: Exemplar[], asked: string[]): Promise<Panel> {
  const { perspectives } = run.brief;
  const cap = (drafts: PersonaDraft[]) =>
    drafts
      .filter(({ name }) => name.trim().toLowerCase() !== BASIC_FACT_WRITER.name.toLowerCase())
      .slice(0, perspectives);
  const complain = (drafts: PersonaDraft[]) => findEcho(cap(drafts), run.similarity);

  const { personas, openings = {} } = await run.step<EventOf<"personas.chosen">>("personas", async (step) => {
    const drafts = perspectives ? await run.writer.personas(step, { exemplars, asked, complain }) : [];
    const echo = await complain(drafts);
    if (echo) step.warn(`${echo} Naming disciplines in the brief helps.`);
    const chosen = cap(drafts).map((draft, index) => ({ ...draft, id: `p${index + 1}` }));
    return {
      type: "personas.chosen",
      personas: [BASIC_FACT_WRITER, ...chosen.map(({ opening: _opening, ...persona }) => persona)],
      openings: Object.fromEntries(chosen.flatMap(({ id, opening }) => (opening ? [[id, opening]] : []))),
    };
  });
  if (!run.brief.stopAtPersonas) return { personas, openings };

  // A persona that a person has changed asks its own first question.
  const approved = (await run.approval("personas")).personas;
  const kept = approved.flatMap(({ id, name, focus }) => {
    const opening = openings[personas.find((one) => one.name === name && one.focus === focus)?.id ?? ""];
    return opening ? [[id, opening]] : [];
  });
  return { personas: approved, openings: Object.fromEntries(kept) };
}
