import type { RevisionContent } from "#lib/domain/article/article";
import { citationNumbers, type Section, withUniqueIds } from "#lib/domain/article/body";
import type { Brief } from "#lib/domain/run/brief";
import { type EventOf, stepKeys } from "#lib/domain/run/events";
import { procedureOf } from "#lib/domain/run/research";
import { orSkip } from "../branches";
import type { RunContext } from "../context";
import { deduplicate } from "../evidence/deduplicate";
import { holdBack } from "../evidence/hold-back";
import { fitLength, leadWords } from "../evidence/length";
import { quoteInstead } from "../evidence/quote-blocks";
import { dropEmptySections } from "../evidence/tidy";
import type { Corpus } from "./corpus";

type Written = EventOf<"section.written">;

const bodyOf = (written: Written[]) => withUniqueIds(written.flatMap(({ sections }) => sections));

/** Written last, from the finished body, and under the same evidence rules. */
export async function writeLead(run: RunContext, written: Written[], corpus: Corpus): Promise<EventOf<"lead.written">> {
  return run.step(stepKeys.lead, async (step) => {
    const body = bodyOf(written);
    const words = leadWords(run.brief);
    const cited = citationNumbers(body);
    const evidence = corpus.evidence.filter(({ fact }) => cited.has(fact.id));
    const unused = corpus.evidence.filter(({ fact }) => !cited.has(fact.id));
    const drafted = await orSkip(step, "The lead", null, run.writer.lead(step, { body, evidence, unused, words }));

    const lead: Section = { heading: null, level: 1, blocks: drafted?.lead.blocks ?? [] };
    const { sections, heldBack } = holdBack([lead], corpus.evidence);
    let [kept] = dropEmptySections(sections);
    if (!kept) {
      step.warn("No drafted sentence of the lead had evidence behind it, so the lead quotes the first facts instead.");
      const statements = evidence.filter((one) => procedureOf(one) === null);
      kept = { ...lead, blocks: quoteInstead(statements.length ? statements : evidence, words) };
    }
    const title = drafted?.title.trim() || run.brief.topic;
    return { type: "lead.written", title, repeats: drafted?.repeats ?? [], sections: [kept], heldBack };
  });
}

/** Removes true repeats and keeps to the length. No model is called. */
export function polish(
  brief: Brief,
  lead: EventOf<"lead.written">,
  written: Written[],
  corpus: Corpus,
): RevisionContent {
  const body = deduplicate(bodyOf(written), lead.repeats, corpus.evidence);
  const { sections, heldBack } = fitLength(
    [...lead.sections, ...dropEmptySections(body)],
    brief.words,
    corpus.evidence,
  );
  return {
    title: lead.title,
    sections,
    heldBack: [...lead.heldBack, ...written.flatMap((part) => part.heldBack), ...heldBack],
  };
}
