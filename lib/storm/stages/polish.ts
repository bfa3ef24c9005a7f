import type { RevisionContent } from "#lib/domain/article/article";
import { citationNumbers, claimsOf, mapSentences, type Section, withUniqueIds } from "#lib/domain/article/body";
import type { Brief } from "#lib/domain/run/brief";
import { type EventOf, stepKeys } from "#lib/domain/run/events";
import { type Evidence, procedureOf } from "#lib/domain/run/research";
import { orSkip } from "../branches";
import type { RunContext } from "../context";
import { quoteLongCopies } from "../evidence/copies";
import { deduplicate } from "../evidence/deduplicate";
import { complaintAbout, faultsOf } from "../evidence/faults";
import { withDistinctHeadings } from "../evidence/headings";
import { holdBack } from "../evidence/hold-back";
import { fitLength, leadWords } from "../evidence/length";
import { quoteInstead } from "../evidence/quote-instead";
import { dropEmptySections } from "../evidence/tidy";
import type { Closing, Correction, Step } from "../writers/writer";
import type { Corpus } from "./corpus";

type Written = EventOf<"section.written">;

/** `warnings` say what was cut. */
export type Polished = { content: RevisionContent; warnings: string[] };

const bodyOf = (written: Written[]) => withUniqueIds(written.flatMap(({ sections }) => sections));

const asSection = ({ sentences }: Correction): Section => ({
  heading: null,
  level: 2,
  blocks: [{ kind: "prose", depth: 0, sentences }],
});

/** A correction is held to the evidence rules too. If it fails them, the sentence stays as it was, and a person is told. */
function soundCorrections(step: Step, corrections: Correction[], body: Section[], evidence: Evidence[]): Correction[] {
  return corrections.filter((correction) => {
    const [fault] = faultsOf(asSection(correction), evidence).values();
    const original = claimsOf(body).find(({ sentence }) => sentence.id === correction.sentenceId);
    if (fault)
      step.warn(
        `Look at “${original?.sentence.text}” The closing step wanted to correct it, but its wording failed the check. ${fault}`,
      );
    return !fault;
  });
}

/** The closing step reads the finished body with its facts. It writes the lead, and names corrections and repeats. */
export async function writeLead(run: RunContext, written: Written[], corpus: Corpus): Promise<EventOf<"lead.written">> {
  return run.step(stepKeys.lead, async (step) => {
    const body = bodyOf(written);
    const words = leadWords(run.brief);
    const cited = citationNumbers(body);
    const evidence = corpus.evidence.filter(({ fact }) => cited.has(fact.id));
    const unused = corpus.evidence.filter(({ fact }) => !cited.has(fact.id));
    const complain = ({ lead, corrections = [] }: Closing) =>
      complaintAbout(run, [lead, ...corrections.map(asSection)], corpus.evidence);
    const closing = run.writer.lead(step, { body, evidence, unused, words, complain });
    const drafted = await orSkip(step, "The lead", null, closing);

    const lead: Section = { heading: null, level: 1, blocks: drafted?.lead.blocks ?? [] };
    const { sections, heldBack } = holdBack([lead], corpus.evidence);
    let [kept] = dropEmptySections(sections);
    if (!kept) {
      step.warn("No drafted sentence of the lead had evidence behind it, so the lead quotes the first facts instead.");
      const statements = evidence.filter((one) => procedureOf(one) === null);
      kept = { ...lead, blocks: quoteInstead(statements.length ? statements : evidence, words) };
    }
    return {
      type: "lead.written",
      title: drafted?.title.trim() || run.brief.topic,
      repeats: drafted?.repeats ?? [],
      corrections: soundCorrections(step, drafted?.corrections ?? [], body, corpus.evidence),
      sections: [kept],
      heldBack,
    };
  });
}

/** Makes the closing step's corrections, removes true repeats and keeps to the length. No model is called. */
export function polish(
  brief: Brief,
  lead: EventOf<"lead.written">,
  written: Written[],
  { evidence }: Corpus,
): Polished {
  const corrected = mapSentences(
    bodyOf(written),
    (sentence) => lead.corrections?.find(({ sentenceId }) => sentenceId === sentence.id)?.sentences ?? [sentence],
  );
  const body = withDistinctHeadings(dropEmptySections(deduplicate(corrected, lead.repeats, evidence)));
  const keepsSections = brief.stopAtOutline || brief.outline.length > 0;
  const { sections, heldBack, warnings } = fitLength(
    [...lead.sections, ...body],
    { ...brief, keepsSections },
    evidence,
  );
  return {
    content: {
      title: lead.title,
      sections: brief.writer === "model" ? quoteLongCopies(sections, evidence) : sections,
      heldBack: [...lead.heldBack, ...written.flatMap((part) => part.heldBack), ...heldBack],
    },
    warnings,
  };
}
