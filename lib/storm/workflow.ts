import type { RevisionContent } from "#lib/domain/article/article";
import { BASIC_FACT_WRITER, type Turn } from "#lib/domain/run/research";
import { together } from "./branches";
import type { RunContext } from "./context";
import { gatherCorpus } from "./stages/corpus";
import { interview, makeUpForSkipped } from "./stages/interview";
import { draftOutline, reviseOutline, settleOutline } from "./stages/outline";
import { choosePersonas, findExemplars, findRelatedTopics } from "./stages/personas";
import { polish, writeLead } from "./stages/polish";
import { writeSection } from "./stages/section";

/** Stages A and B: who asks, and what they learn. */
async function research(run: RunContext): Promise<Turn[]> {
  // The basic fact writer needs only the topic. It holds back only when a person wants to see the panel first.
  const early = run.brief.stopAtPersonas ? null : interview(run, BASIC_FACT_WRITER, []);

  async function panel(): Promise<Turn[]> {
    const subjects = await findRelatedTopics(run);
    const exemplars = await findExemplars(run, subjects);
    const proposed = await choosePersonas(run, exemplars);
    const personas = run.brief.stopAtPersonas ? (await run.approval("personas")).personas : proposed;
    const interviews = personas.map((persona) =>
      early && persona.id === BASIC_FACT_WRITER.id ? early : interview(run, persona, personas),
    );
    return (await together(interviews)).flat();
  }
  const [turns] = await together([panel(), early]);
  return makeUpForSkipped(run, turns);
}

/** STORM, from a topic to an article. Null: the sources do not cover the topic. */
export async function writeArticle(run: RunContext): Promise<RevisionContent | null> {
  const [turns, draft] = await together([research(run), draftOutline(run)]);
  const found = await gatherCorpus(run, turns);
  if (!found.evidence.length) return null;

  // Stage C
  const revised = await reviseOutline(run, draft, found);
  const approved = run.brief.stopAtOutline ? (await run.approval("outline")).outline : revised;
  const { outline, corpus } = await settleOutline(run, approved, found);
  if (!outline.length) return null;

  // Stage D
  const body = await together(outline.map((_, index) => writeSection(run, outline, index, corpus)));

  // Stage E
  const lead = await writeLead(run, body, corpus);
  return polish(run.brief, lead, body, corpus);
}
