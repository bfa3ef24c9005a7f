import { type StepEvent, storeFinishedRun } from "#db/runs/runs";
import { claimsOf, makeSentence, mapSentences } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import { BRIEF_LIMITS, briefSchema } from "#lib/domain/run/brief";
import type { Outline } from "#lib/domain/run/outline";
import { interviewsOf } from "./interviews";
import { numberingOf } from "./numbering";
import { storeSnippets } from "./snippets";
import { readStormRun } from "./storm-folder";
import { citingSentences, readStormProse } from "./storm-prose";

function outlineOf(text: string): Outline {
  const outline: Outline = [];
  for (const [, marks, heading = ""] of text.matchAll(/^(#{1,2}) +(\S.*)$/gm)) {
    if (marks === "#") outline.push({ heading, scope: "", subheadings: [], factIds: [] });
    else outline.at(-1)?.subheadings.push(heading);
  }
  return outline;
}

/**
 * Stores an output folder of `knowledge-storm` as a finished run with its article, which is not yet checked.
 * Nothing is held back: a sentence without a citation stays, for the reviewer to see.
 */
export async function importStormRun(input: {
  folder: string;
  files: Map<string, Uint8Array>;
  author: string;
}): Promise<{ articleId: string; warnings: string[] }> {
  const run = readStormRun(input.folder, input.files);
  const numbered = readStormProse(run.article);
  if (claimsOf(numbered).length === 0) throw new Problem("unreadable", "The article has headings, but no sentences.");
  const numbering = numberingOf(citingSentences(numbered), citingSentences(readStormProse(run.draft)), run.references);

  const results = run.conversations.flatMap(({ dlg_turns }) =>
    dlg_turns.flatMap(({ search_results }) => search_results ?? []),
  );
  const interviews = interviewsOf(run, await storeSnippets([...run.references.values(), ...results]));
  const sections = mapSentences(numbered, (sentence) => {
    const sources = sentence.factIds.flatMap(
      (number) => run.references.get(numbering.referenceOf(Number(number)) ?? Number.NaN) ?? [],
    );
    const facts = sources.flatMap((source) => interviews.cite(sentence.text, source));
    return [
      {
        ...sentence,
        ...makeSentence(
          sentence,
          facts.map(({ id }) => id),
        ),
      },
    ];
  });

  const topic = Array.from(run.topic)
    .slice(0, BRIEF_LIMITS.topic / 2)
    .join("");
  const warnings = [...numbering.warnings, ...run.warnings];
  const content = { title: topic, sections, heldBack: [] };
  const steps: StepEvent[] = [
    ...interviews.events(),
    { step: "outline/draft", event: { type: "outline.drafted", outline: outlineOf(run.outlines.draft) } },
    { step: "outline/revise", event: { type: "outline.revised", outline: outlineOf(run.outlines.revised) } },
    {
      step: "publish",
      event: { type: "article.published", content, note: "Imported from knowledge-storm", after: 0, warnings },
    },
  ];
  const brief = briefSchema.parse({ topic, kind: "encyclopedia" });
  const { articleId } = await storeFinishedRun({ task: { kind: "import" }, brief, author: input.author }, steps);
  return { articleId, warnings };
}
