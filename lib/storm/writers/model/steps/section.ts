import { claimsOf, type Section } from "#lib/domain/article/body";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import type { PlannedSection } from "#lib/domain/run/outline";
import { type Evidence, procedureOf } from "#lib/domain/run/research";
import type { Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage } from "../assignment";
import { consult } from "../consult";
import { DIFFERENCE_RULE, factLines, type Labels, QUALIFIER_RULE, SCOPE_RULE, withoutOverlaps } from "../fact-lines";
import { defused, defusedLines, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, leftOutWarning } from "../fit";
import { outlineLine } from "../planned-section";
import { markedProse, readProse } from "../read-prose";
import { unusable } from "../reply";

type Input = Parameters<Writer["section"]>[1];

/** Any less, and a rule is written without its condition. */
const FEWEST_WORDS = 30;
/** Within what an article may run over, so that a qualifier is not what gives way. */
const LEEWAY = 1.15;

const instructions = (
  assignment: Assignment,
) => `You write one section of an article, from the facts given and nothing else. Every sentence will be checked against the facts that it cites.

Evidence
- End every sentence, list item and table row with the labels of all the facts that it rests on, like this: [F1] or [F2][F5]. A row's labels go inside its last cell, and a code block's on the line after it. A sentence without a label is deleted.
- Keep figures, dates, names, conditions and exceptions exactly. Calculate nothing. "May" stays "may", and examples stay examples.
- ${QUALIFIER_RULE}
- ${SCOPE_RULE} Wherever that is narrower than the article's topic, name it in the sentence itself, or in the lead-in of its list: "Customers in Spain can…", not "You can…". Skip a title that narrows nothing.
- A "Meaning" line only helps you to read a fact. The fact's own words decide.
- Draw no cause, contrast or conclusion that the facts do not draw.
- ${DIFFERENCE_RULE}
- Give these whole or not at all: a rule with its exception, a list, an example with its outcome, and a procedure, in order, with its prerequisites and warnings. Whatever a reader needs for the steps, or may be blocked by, comes before them, wherever the source has it.

Writing
- Write in ${outputLanguage(assignment)}, in a neutral, plain tone, for the brief's reader.${assignment.brief.style ? " Follow its house style." : ""} No praise, filler or closing summary.
- Use your own plain words, one point a sentence, and the sources' own terms for things. Where a source says "we", always use its name if the facts or the brief give it, and keep to who does what.
- Start with what matters most. Say each thing once, and leave the other sections' subjects to them. Skip a fact that does not belong here. If room is short, leave out whole facts, the least needed first, and never squeeze the rest.
- Write "it", "its", "this" or "the same" only where the words just before leave one thing that it can mean. Otherwise repeat the noun.
- Use short paragraphs, a numbered list for steps, bullets for parallel items, and a table to compare several things on the same points. A line that introduces a list ends in a colon, and needs labels only if it states a figure, a condition or a rule.
- Keep \`code\` as it is, and keep a useful link in the form [words](L1). Never type an address.

${FENCE_RULE}

Reply with the section's Markdown only: no section heading, no list of references, no remarks to the editor.`;

function task({ section, words, rewrite }: Input): string {
  const subheadings = section.subheadings.map((subheading) => `### ${defused(subheading)}`);
  return [
    `Write the section "${defused(section.heading)}" in at most ${Math.round(Math.max(words * LEEWAY, FEWEST_WORDS))} words; fewer if the facts are few.`,
    section.scope && `Its scope: ${defused(section.scope)}`,
    subheadings.length ? `Use these subheadings:\n${subheadings.join("\n")}` : !rewrite && "Use no subheadings.",
    rewrite &&
      `Rewrite its current text, under the same rules. The writer asks: ${rewrite.instruction || "improve it"}`,
    "End every sentence with its label.",
  ]
    .filter(Boolean)
    .join("\n");
}

function currentText(current: Section[], labels: Labels): string {
  const labelOf = new Map([...labels.facts].map(([label, id]) => [id, `[${label}]`]));
  const [own, ...subsections] = current;
  const markdown = proseMarkdown(own ? [{ ...own, heading: null }, ...subsections] : []);
  // Splitting on markers leaves the ids at the odd places.
  const parts = markdown.split(/\[@([^\]\s]+)\]/);
  const text = parts.map((part, index) => (index % 2 ? (labelOf.get(part) ?? "") : defusedLines(part)));
  return fenced("current", [text.join("")]);
}

/** The heading is the outline's, whatever the model called it, and any other heading is a subheading. */
function underHeading([lead, ...headed]: Section[], { heading, subheadings }: PlannedSection): Section[] {
  const same = (a: string | null, b: string) => a?.toLowerCase() === b.toLowerCase();
  const [first] = headed;
  const isPlanned = subheadings.some((subheading) => same(first?.heading ?? null, subheading));
  const isTitle = first && !isPlanned && (same(first.heading, heading) || (first.level === 2 && !lead?.blocks.length));
  const subsections = headed.slice(isTitle ? 1 : 0).filter(({ blocks }) => blocks.length > 0);
  return [
    { heading, level: 2, blocks: [...(lead?.blocks ?? []), ...(isTitle ? first.blocks : [])] },
    ...subsections.map((subsection) => ({ ...subsection, level: 3 })),
  ];
}

function complaint(sections: Section[], cutOff: boolean): string | null {
  const claims = claimsOf(sections);
  const cited = claims.filter(({ sentence }) => sentence.factIds.length > 0);
  if (cited.length * 2 < claims.length) return "Most of its sentences did not end in a label such as [F1].";
  return cutOff ? "It ran on until it was cut off. Be shorter, and repeat nothing." : null;
}

/** STORM's WriteSection. */
export async function section(assignment: Assignment, step: Step, input: Input): Promise<Section[]> {
  const { outline, rewrite } = input;
  // The current text needs a label for each fact that it cites.
  const evidence = rewrite ? input.evidence : withoutOverlaps(input.evidence);
  const ownLinks = claimsOf(rewrite?.current ?? []).flatMap(({ sentence }) =>
    sentence.spans.flatMap(({ href }) => href ?? []),
  );
  const prompt = (kept: Evidence[][]) => {
    const { lines, labels } = factLines(kept.flat());
    const text = paragraphs(
      briefing(assignment, "writing"),
      // The same for every section, so that a provider can cache the prompts this far.
      outline.length > 1 &&
        `The article's sections, of which you write one:\n${fenced("outline", outline.map(outlineLine))}`,
      fenced("facts", lines),
      rewrite && currentText(rewrite.current, labels),
      task(input),
    );
    return { instructions: instructions(assignment), input: text, schema: null, labels };
  };
  const wholes = [...Map.groupBy(evidence, (item) => procedureOf(item) ?? item.fact.id).values()];

  const { sections, shown } = await consult(assignment.chat, step, {
    job: "section",
    // Procedures are given whole, even past the word limit.
    replyTokens: Math.round(400 + input.words * 3 + 60 * evidence.filter(procedureOf).length),
    temperature: 0.3,
    compose: (room) => fit(room, wholes, prompt),
    onText: (text, { labels }) =>
      step.showText(markedProse(text.replace(/\[[^\]\n]{0,12}$/, ""), labels, input.section.subheadings)),
    read({ text, cutOff, prompt: { labels } }) {
      if (/^(?:```json\s*)?\{\s*["}]/.test(text)) throw unusable("It was JSON, not Markdown.");
      const markdown = markedProse(text, labels, input.section.subheadings);
      const sections = underHeading(readProse(markdown, labels, ownLinks), input.section);
      if (claimsOf(sections).length === 0) throw unusable("It held no text.");
      return { sections, cutOff, shown: labels.facts.size };
    },
    mends: true,
    complain: async ({ sections, cutOff }) => complaint(sections, cutOff) ?? (await input.complain?.(sections)) ?? null,
  });
  if (shown < evidence.length)
    step.warn(leftOutWarning(evidence.length - shown, `of the facts for "${input.section.heading}"`));
  return sections;
}
