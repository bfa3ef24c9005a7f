import type { Exemplar } from "#lib/domain/library/document";
import { BASIC_FACT_WRITER, type Persona } from "#lib/domain/run/research";
import { orSkip } from "../branches";
import type { RunContext, Similarity } from "../context";
import type { PersonaDraft } from "../writers/writer";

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

/** The whole panel, with the basic fact writer first. */
export async function choosePersonas(run: RunContext, exemplars: Exemplar[]): Promise<Persona[]> {
  const { perspectives } = run.brief;
  const cap = (drafts: PersonaDraft[]) =>
    drafts
      .filter(({ name }) => name.trim().toLowerCase() !== BASIC_FACT_WRITER.name.toLowerCase())
      .slice(0, perspectives);
  const complain = (drafts: PersonaDraft[]) => findEcho(cap(drafts), run.similarity);

  const { personas } = await run.step("personas", async (step) => {
    const drafts = perspectives ? await run.writer.personas(step, { exemplars, complain }) : [];
    const echo = await complain(drafts);
    if (echo) step.warn(`${echo} Naming disciplines in the brief helps.`);
    const chosen = cap(drafts).map((draft, index) => ({ ...draft, id: `p${index + 1}` }));
    return { type: "personas.chosen", personas: [BASIC_FACT_WRITER, ...chosen] };
  });
  return personas;
}
