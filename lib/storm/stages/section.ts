import type { Section } from "#lib/domain/article/body";
import { type EventOf, stepKeys } from "#lib/domain/run/events";
import type { Outline } from "#lib/domain/run/outline";
import type { Evidence } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import type { RunContext } from "../context";
import { quoteLongCopies } from "../evidence/copies";
import { complaintAbout } from "../evidence/faults";
import { holdBack } from "../evidence/hold-back";
import { leadWords } from "../evidence/length";
import { completeProcedures } from "../evidence/procedures";
import { quoteInstead } from "../evidence/quote-instead";
import { dropEmptySections } from "../evidence/tidy";
import type { Step, Writer } from "../writers/writer";
import type { Corpus } from "./corpus";

type SectionInput = Omit<Parameters<Writer["section"]>[1], "complain">;
type Written = EventOf<"section.written">;

/** Has the writer draft a section and mend what fails, then holds it to the evidence rules. */
export async function draftSection(run: RunContext, step: Step, index: number, input: SectionInput): Promise<Written> {
  const { heading, subheadings } = input.section;
  const complain = (sections: Section[]) => complaintAbout(run, sections, input.evidence);
  const drafted = await run.writer.section(step, { ...input, complain });
  // Whatever headings the writer used, the section keeps the planned one, and the rest lie below it.
  const own = drafted[0] && drafted[0].level <= 2 ? drafted[0].blocks : null;
  const shaped: Section[] = [
    { heading, level: 2, blocks: own ?? [] },
    ...drafted.slice(own ? 1 : 0).map((part) => ({ ...part, level: 3 })),
  ];
  const { sections: cited, heldBack } = holdBack(shaped, input.evidence);
  let sections = dropEmptySections(completeProcedures(cited, input.evidence, step.warn));

  if (!sections.length) {
    step.warn(`No drafted sentence of “${heading}” had evidence behind it, so the section quotes its facts instead.`);
    sections = [{ heading, level: 2, blocks: quoteInstead(input.evidence, input.words) }];
  }
  if (sections.length - 1 < subheadings.length) {
    const unwritten = subheadings.filter(
      (planned) => !sections.some((part) => part.heading?.toLowerCase() === planned.toLowerCase()),
    );
    step.warn(`Planned under “${heading}” but not written: ${unwritten.map((planned) => `“${planned}”`).join(", ")}.`);
  }
  // In a first draft that waits for the closing step, which may still reword a sentence.
  if (input.rewrite && run.brief.writer === "model") sections = quoteLongCopies(sections, input.evidence);
  return { type: "section.written", index, sections, heldBack };
}

export async function writeSection(run: RunContext, outline: Outline, index: number, corpus: Corpus): Promise<Written> {
  const byId = new Map(corpus.evidence.map((evidence) => [evidence.fact.id, evidence]));
  const evidenceFor = (factIds: string[]) => factIds.flatMap((id) => byId.get(id) ?? []);
  const size = (evidence: Evidence[]) => evidence.reduce((sum, { fact }) => sum + wordCount(fact.quote), 0);
  const section = outline[index];
  if (!section) throw new RangeError(`The outline has no section ${index}.`);

  const evidence = evidenceFor(section.factIds);
  // The length is shared out by how much there is to say, and thin evidence is never padded.
  const share = size(evidence) / size(evidenceFor(outline.flatMap(({ factIds }) => factIds)));
  const words = Math.ceil(Math.min((run.brief.words - leadWords(run.brief)) * share, size(evidence) * 1.3));
  return run.step(stepKeys.section(index), (step) =>
    draftSection(run, step, index, { section, outline, evidence, words }),
  );
}
