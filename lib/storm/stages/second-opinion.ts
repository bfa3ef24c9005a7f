import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { flagsOf } from "#lib/domain/checking/verdict";
import { isProblem } from "#lib/domain/problem";
import type { EventOf } from "#lib/domain/run/events";
import type { RunContext } from "../context";
import { faultsOf } from "../evidence/faults";
import type { FlaggedSentence } from "../writers/writer";

type Cleared = EventOf<"flags.reviewed">["cleared"];

const MATTERS_OF_OPINION = ["contradicted", "unsupported", "partial", "conflict", "scope"];

/** The flags that an opinion can settle. A missing citation or figure is plain to see, and "unchecked" is no finding. */
function openToOpinion(article: Article, doubted: string[]): FlaggedSentence[] {
  const evidence = [...evidenceOf(article.research).values()];
  const faulty = new Set(article.sections.flatMap((section) => [...faultsOf(section, evidence).keys()]));
  return claimsOf(article.sections).flatMap((placed) => {
    const { sentence } = placed;
    const flags = flagsOf(article.findings[sentence.id]);
    const isOpen = flags.length > 0 && flags.every(({ kind }) => MATTERS_OF_OPINION.includes(kind));
    return isOpen && !faulty.has(sentence) && !doubted.includes(sentence.id)
      ? [{ ...placed, reasons: flags.map(({ reason }) => reason) }]
      : [];
  });
}

/**
 * The flags that the language model finds false, with its reasons: one call, about the flagged sentences alone.
 * `doubted` holds the sentences that the model itself has doubted.
 */
export async function reviewFlags(run: RunContext, article: Article, doubted: string[]): Promise<Cleared> {
  const { secondOpinion } = run.writer;
  const kept = run.finished().find((event) => event.type === "flags.reviewed");
  if (kept) return kept.cleared;
  const flagged = openToOpinion(article, doubted);
  if (!secondOpinion || !flagged.length) return [];

  const { cleared } = await run.step("second-opinion", async (step) => {
    const evidence = [...evidenceOf(article.research).values()];
    try {
      return {
        type: "flags.reviewed",
        cleared: await secondOpinion(step, { title: article.title, flagged, evidence }),
      };
    } catch (error) {
      // The article is written and checked, so a model that has gone away is no reason to pause.
      if (step.signal.aborted || !(isProblem(error, "bad-reply") || isProblem(error, "unavailable"))) throw error;
      step.warn(`The model gave no second opinion on the flags, so they all stand. ${error.message}`);
      return { type: "flags.reviewed", cleared: [] };
    }
  });
  return cleared;
}
