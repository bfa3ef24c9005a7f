import type { RevisionContent } from "#lib/domain/article/article";
import { claimsOf, type PlacedSentence } from "#lib/domain/article/body";
import { successorsOf } from "./successors";

/** `was` is the sentence as it read in revision `since`; null for a new one. */
export type SentenceChange = { since: number; was: string | null };

export type Changes = {
  /** By sentence id. */
  sentences: Record<string, SentenceChange>;
  /** What no sentence of this revision can show: deleted sentences, and the title, headings and lead-ins. */
  others: { kind: "Removed" | "Added"; text: string }[];
};

type Text = Pick<RevisionContent, "title" | "sections">;

// A label or a column name says whom a sentence is about, so a reviewer is shown a change to either.
const asRead = ({ sentence, block }: PlacedSentence) =>
  JSON.stringify([sentence.id, sentence.spans.map(({ href }) => href).filter(Boolean), block.label, block.columns]);

function framingOf({ title, sections }: Text): Set<string> {
  const leadIns = sections.flatMap(({ blocks }) =>
    blocks.flatMap(({ sentences }) => sentences.filter((one) => one.leadIn)),
  );
  const headings = sections.flatMap(({ heading }) => (heading ? [`Heading: ${heading}`] : []));
  return new Set([`Title: ${title}`, ...headings, ...leadIns.map(({ text }) => text)]);
}

/** What differs from any of the revisions that reviewers have had before them, given oldest first. */
export function changesSince(passes: (Text & { number: number })[], now: Text): Changes {
  const sentences: Changes["sentences"] = {};
  const others = new Map<string, "Removed" | "Added">();
  const headings = new Set(now.sections.map(({ heading }) => heading));
  for (const pass of passes) {
    const before = new Map(claimsOf(pass.sections).map((placed) => [placed.sentence.id, placed]));
    const was = new Map<string, string>();
    for (const [id, successors] of successorsOf(pass.sections, now.sections)) {
      const text = before.get(id)?.sentence.text ?? "";
      if (successors.length === 0) others.set(text, "Removed");
      for (const { sentence } of successors)
        was.set(sentence.id, [was.get(sentence.id), text].filter(Boolean).join(" "));
    }
    for (const placed of claimsOf(now.sections)) {
      const { id } = placed.sentence;
      const old = before.get(id);
      const moved = old && old.section.heading !== placed.section.heading && headings.has(old.section.heading);
      if (!old || moved || asRead(old) !== asRead(placed))
        sentences[id] = { since: pass.number, was: old?.sentence.text ?? was.get(id) ?? null };
    }
    for (const text of framingOf(pass).difference(framingOf(now))) others.set(text, "Removed");
    for (const text of framingOf(now).difference(framingOf(pass))) others.set(text, "Added");
  }
  return { sentences, others: [...others].map(([text, kind]) => ({ kind, text })) };
}
