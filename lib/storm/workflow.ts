import { questionsOfBrief } from "#lib/domain/gaps/gap";
import type { Turn } from "#lib/domain/run/research";
import { together } from "./branches";
import type { RunContext } from "./context";
import { gatherCorpus } from "./stages/corpus";
import { interviewPanel, makeUpForSkipped } from "./stages/interview";
import { draftOutline, reviseOutline } from "./stages/outline";
import { choosePersonas, findExemplars, findRelatedTopics } from "./stages/personas";
import { type Polished, polish, writeLead } from "./stages/polish";
import { writeSection } from "./stages/section";
import { settleOutline } from "./stages/settle-outline";

/** Stages A and B: who asks, and what they learn. */
async function research(run: RunContext): Promise<Turn[]> {
  const turns = await interviewPanel(run, async (asked) => {
    const subjects = await findRelatedTopics(run);
    const exemplars = await findExemplars(run, subjects);
    return choosePersonas(run, exemplars, await asked());
  });
  return makeUpForSkipped(run, turns);
}

/** STORM, from a topic to an article, or to the reason why the sources allow none. */
export async function writeArticle(run: RunContext): Promise<Polished | { uncovered: string }> {
  const { topic } = run.brief;
  const [turns, draft] = await together([research(run), draftOutline(run)]);
  const found = await gatherCorpus(run, turns);
  if (!found.evidence.length && questionsOfBrief(run.brief).length)
    return {
      uncovered:
        "The sources answer none of the readers’ questions, so no article was written. Add the answers to the library first.",
    };
  if (!found.evidence.length) return { uncovered: `The sources do not cover “${topic}”, so no article was written.` };

  // Stage C
  const revised = await reviseOutline(run, draft, found);
  const { outline, corpus } = await settleOutline(run, revised, found);
  if (!outline.length)
    return {
      uncovered: `The sources speak of “${topic}”, but do not cover any section of your outline. Change its headings, or leave it empty.`,
    };

  // Stage D
  run.prepareChecker(corpus.evidence.slice(0, 1).map(({ passage }) => passage.text));
  const body = await together(outline.map((_, index) => writeSection(run, outline, index, corpus)));

  // Stage E
  const lead = await writeLead(run, body, corpus);
  return polish(run.brief, lead, body, corpus);
}
