import { endsInColon } from "#lib/domain/article/connectives";
import { joinRich, type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { wordCount } from "#lib/domain/text/word-count";
import { stems } from "#lib/domain/text/words";
import type { PassageContent, Unit } from "./document";
import { type Label, labelOf } from "./labels";

/** A paragraph, list item, row or code block, put together again from its units. */
type Paragraph = RichText & Pick<Unit, "kind" | "block" | "depth" | "leadIn" | "labels"> & { sentences: string[] };
type Scope = { labels: string[]; parents: string[]; leadIn: string | null };

/** In words. A longer parent item is given by its first and last sentence. */
const WHOLE_PARENT = 40;
/** In words. "These include:" says nothing without the sentence before it. */
const BARE_LEAD_IN = 4;
/** Every unit stores its scope, so the innermost few must do for a list of any depth. */
const MOST_PARENTS = 8;

function paragraphsOf(section: PassageContent[]): Paragraph[] {
  const units = section.flatMap((passage) => passage.units.map((unit) => ({ passage, unit })));
  return [...Map.groupBy(units, ({ unit }) => unit.block).values()].map((own) => {
    const { kind, block, depth, leadIn, labels } = (own[0] as (typeof own)[number]).unit;
    const parts =
      kind === "row" || kind === "code" ? [] : own.map((one) => sliceRich(one.passage, one.unit.start, one.unit.end));
    return { ...joinRich(parts, " "), kind, block, depth, leadIn, labels, sentences: parts.map(({ text }) => text) };
  });
}

function labelsIn(paragraphs: Paragraph[]): (Label | null)[] {
  return paragraphs.map((paragraph, index) => {
    const [label, next] = [labelOf(paragraph), paragraphs[index + 1]];
    if (!label?.ownLine) return label;
    // The reader knew where this one ends, as with a tab's title.
    if (next?.labels?.includes(label.text)) return null;
    // An item of a few words is a parent at most, and a colon above a list, table or code makes a lead-in.
    if (paragraph.kind !== "prose" || !next || next.depth < paragraph.depth) return null;
    if (next.kind !== "prose") return label.mark !== "none" && label.close !== "colon" ? label : null;
    return label.mark === "none" && label.close === "none" && wordCount(next.text) < 8 ? null : label;
  });
}

const formOf = ({ mark, ownLine }: Label): string => `${mark} ${ownLine}`;
/** "If you are the owner," and an unmarked "Note:" speak for their own paragraph only. */
const isLocal = ({ mark, ownLine, close }: Label): boolean => close === "comma" || (mark === "none" && !ownLine);

/**
 * For each paragraph, the labels that govern it. A label ends at the next of its own or a higher form; forms rank in
 * the order that they appear, below a bold line. A line that is one of a series reaches that far, like a heading.
 * Nothing shows where any other label ends, so it governs its first paragraph with the list or code below that, and
 * further paragraphs for as long as they take up words that the first brought into the section.
 */
function governingLabels(paragraphs: Paragraph[]): string[][] {
  const labels = labelsIn(paragraphs);
  const ranks = [...new Set(["strong true", ...labels.flatMap((label) => (label ? formOf(label) : []))])];
  const lines = Map.groupBy(labels.keys(), (at) => (labels[at]?.ownLine ? formOf(labels[at]) : ""));
  const governing = paragraphs.map((): string[] => []);
  const terms = labels.some(Boolean) ? paragraphs.map(({ text }) => new Set(stems(text))) : [];
  const firstUse = new Map<string, number>();
  for (const [at, own] of terms.entries()) for (const term of own) if (!firstUse.has(term)) firstUse.set(term, at);

  for (const [at, label] of labels.entries()) {
    const own = paragraphs[at];
    if (!label || !own) continue;
    const series = label.ownLine ? (lines.get(formOf(label)) ?? []) : [];
    const isHeading = series.length > 1 && label.mark === "strong" && label.close !== "colon";
    const reachesNext = isHeading || (label.mark !== "none" && at < (series.at(-1) ?? 0));
    const first = label.ownLine ? at + 1 : at;
    const ends = (index: number, { kind, depth }: Paragraph): boolean => {
      if (depth !== own.depth) return depth < own.depth;
      if (own.kind !== "prose") return true;
      if (kind !== "prose") return false;
      const other = labels[index];
      if (other && !isLocal(other) && ranks.indexOf(formOf(other)) <= ranks.indexOf(formOf(label))) return true;
      if (index === first || reachesNext) return false;
      if (isLocal(label) || (!label.ownLine && paragraphs[index - 1]?.kind !== "prose")) return true;
      const takenUp = [...(terms[index] ?? [])].filter((term) => [at, first].includes(firstUse.get(term) ?? -1));
      return takenUp.length < (label.ownLine ? 1 : 2);
    };
    if (!label.ownLine) governing[at]?.push(label.text);
    for (let index = at + 1; paragraphs[index] && !ends(index, paragraphs[index] as Paragraph); index++)
      governing[index]?.push(label.text);
  }
  return governing;
}

function asParent({ text, sentences }: Paragraph): string {
  const isShort = sentences.length < 3 || wordCount(text) <= WHOLE_PARENT;
  return isShort ? text : `${sentences[0]} ${sentences.at(-1)}`;
}

function scopesOf(paragraphs: Paragraph[]): Map<number, Scope> {
  const labels = governingLabels(paragraphs);
  const scopes = new Map<number, Scope>();
  // The latest paragraph at each depth, with all that stands above its lead-in.
  const open: { paragraph: Paragraph; above: string[] }[] = [];
  paragraphs.forEach((paragraph, index) => {
    const [before, parent] = [open[paragraph.depth], open[paragraph.depth - 1]];
    let { leadIn } = paragraph;
    let above: string[] = [];
    if (parent && parent.paragraph.kind !== "prose")
      above = [...parent.above, parent.paragraph.leadIn ?? "", asParent(parent.paragraph)];
    const [earlier, last = ""] =
      before?.paragraph.kind === "prose" ? ["", ...before.paragraph.sentences].slice(-2) : [];
    if (paragraph.kind === "prose" && endsInColon(last) && !endsInColon(paragraph.text)) leadIn = last;
    if (earlier && leadIn === last && wordCount(last) <= BARE_LEAD_IN) above.push(earlier);
    else if (before && leadIn && leadIn === before.paragraph.leadIn) above = before.above;
    open.length = paragraph.depth;
    open[paragraph.depth] = { paragraph, above };
    // An item's last sentence is also the lead-in of what it holds.
    const parents = above.filter((line, at) => line && !above[at - 1]?.endsWith(line)).slice(-MOST_PARENTS);
    scopes.set(paragraph.block, { labels: labels[index] ?? [], parents, leadIn });
  });
  return scopes;
}

/**
 * One section's passages, with each unit's labels and parents. It reads only what is stored of a passage, so it also
 * serves those that were stored without them.
 */
export function withUnitScopes<One extends PassageContent>(section: One[]): One[] {
  const scopes = scopesOf(paragraphsOf(section));
  return section.map((passage) => ({
    ...passage,
    units: passage.units.map((unit) => {
      const { labels, parents, leadIn } = scopes.get(unit.block) as Scope;
      return { ...unit, leadIn, labels: [...(unit.labels ?? []), ...labels], ...(parents.length && { parents }) };
    }),
  }));
}
