import { type Block, makeSentence, type Section, type Sentence } from "#lib/domain/article/body";
import { type Entry, textOf, wordingKey } from "#lib/domain/review/stale";
import { type Evidence, scopePartsOf } from "#lib/domain/run/research";
import { quoteBlocks } from "#lib/storm/evidence/quote-blocks";
import type { ChangedList } from "./changed-lists";
import { evidenceIn, type Outcome } from "./outcomes";
import { type Plan, planSection, runsOf, type Update } from "./plan-section";

const isText = ({ kind }: Block) => kind !== "row" && kind !== "code";
const shapeOf = (block: Block): string => (isText(block) ? "text" : `${block.kind} ${block.columns}`);

/** The labels and lead-ins that a paragraph's sentence has come under, and that its section does not say. */
function gainedScope({ action, successors }: Outcome, said: string): string {
  const [{ old: [was] = [], run: [now] = [] } = {}] = successors;
  if (action === "leave" || !was || !now) return "";
  const inner = (entry: Entry) => {
    const { labels, parents, leadIn } = scopePartsOf(evidenceIn(entry));
    return { labels, lines: [...labels, ...parents, ...(leadIn ? [leadIn] : [])] };
  };
  const [before, after] = [inner(was), inner(now)];
  return (after.lines.length > before.lines.length ? after.lines : after.labels)
    .filter((line) => !before.lines.some((one) => wordingKey(one) === wordingKey(line)))
    .filter((line) => !wordingKey(`${said} ${textOf(now)}`).includes(wordingKey(line)))
    .map((line) => line.replace(/[:：.。]$/, ""))
    .join(", ");
}

/** One block, sentence by sentence. Quoted words of another shape, such as a list, part it. */
function mendBlock(plan: Plan, block: Block, said: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | null = null;
  const add = (sentence: Sentence, label: string | undefined) => {
    if (!open || open.label !== label) {
      open = { ...block, sentences: [], ...(label && { label }) };
      blocks.push(open);
    }
    open.sentences.push(sentence);
  };
  const quote = (evidence: Evidence[], label: string | undefined, runsOn: (one: Block) => boolean) => {
    for (const one of quoteBlocks(evidence)) {
      if (shapeOf(one) === shapeOf(block) && block.kind !== "code" && runsOn(one))
        for (const part of one.sentences) add(part, label);
      else {
        blocks.push(one.kind === block.kind ? { ...one, depth: block.depth, ...(label && { label }) } : one);
        open = null;
      }
    }
  };
  const isSameKind = ({ kind }: Block) => kind === block.kind;
  for (const sentence of block.sentences) {
    const outcome = plan.outcomes.get(sentence) as Outcome;
    const label = (block.kind === "prose" && gainedScope(outcome, said)) || block.label;
    const cited = () => [...outcome.standing, ...outcome.fresh.map(plan.cite)];
    quote((plan.before.get(sentence) ?? []).map(plan.cite), label, isSameKind);
    if (outcome.action === "leave") add(sentence, label);
    else if (outcome.action === "recite")
      add(
        {
          ...sentence,
          ...makeSentence(
            sentence,
            cited().map(({ fact }) => fact.id),
          ),
        },
        label,
      );
    else if (outcome.action === "quote") quote(cited(), label, () => true);
    quote((plan.after.get(sentence) ?? []).map(plan.cite), label, isSameKind);
  }
  return blocks;
}

/** In the source's order and nesting. What the article has of its own stays behind the item that it followed. */
function rebuildList(plan: Plan, blocks: Block[], { now, wanted }: ChangedList, added: Set<Entry>): Block[] {
  const parts = blocks.flatMap((block) =>
    block.kind === "row"
      ? block.sentences.map((row, at) => ({ ...block, sentences: [row], label: at ? undefined : block.label }))
      : [block],
  );
  const members = new Set(now.members);
  const placed: { at: number; blocks: Block[] }[] = [];
  let at = -1;
  for (const part of parts) {
    const own = part.sentences
      .flatMap((sentence) => runsOf(plan.outcomes.get(sentence)))
      .filter((entry) => members.has(entry));
    const anchor = own[0];
    if (anchor) at = now.members.indexOf(anchor);
    const shape = anchor && isText(part) && anchor.unit.kind !== "code" ? { depth: anchor.unit.depth } : {};
    const mended = mendBlock(plan, { ...part, ...shape }, "");
    const spread = new Set(own.map(({ unit }) => unit.block)).size > 1;
    const isQuoted = part.sentences.every((sentence) => plan.outcomes.get(sentence)?.action === "quote");
    // An item that the source has split is quoted in its new shape.
    if (spread && isQuoted) for (const entry of own) added.add(entry);
    else placed.push({ at, blocks: mended });
  }
  for (const entry of wanted.filter((one) => added.has(one))) {
    const blocks = quoteBlocks([plan.cite(entry)]).map((block) => ({ ...block, depth: entry.unit.depth }));
    placed.push({ at: now.members.indexOf(entry), blocks });
  }
  const rebuilt: Block[] = [];
  let previous = -1;
  for (const { at, blocks } of placed.toSorted((one, other) => one.at - other.at)) {
    const isSameItem = at !== previous && at >= 0 && now.members[at]?.unit.block === now.members[previous]?.unit.block;
    for (const [index, block] of blocks.entries()) {
      const last = rebuilt.at(-1);
      const joins =
        last &&
        shapeOf(last) === shapeOf(block) &&
        (block.kind === "row" || (isText(block) && isSameItem && index === 0));
      if (joins) last.sentences.push(...block.sentences);
      else rebuilt.push(block);
    }
    if (blocks.length) previous = at;
  }
  return rebuilt;
}

/** A heading that was taken from the source follows its renaming. */
function headingOf({ heading }: Section, outcomes: Map<Sentence, Outcome>): string | null {
  const renamed = [...outcomes.values()]
    .flatMap(({ successors }) => successors)
    .filter(
      ({ old, run, moved }) =>
        run[0] && !moved && wordingKey(old[0]?.passage.headings.at(-1) ?? "") === wordingKey(heading ?? ""),
    )
    .map(({ run }) => run[0]?.passage.headings.at(-1));
  const [name] = renamed;
  const isRenamed = heading && name && renamed.every((one) => one === name) && wordingKey(name) !== wordingKey(heading);
  return isRenamed ? name : heading;
}

/** A section on its sources as they are now. It settles `outcomes`, and takes from `moved` what has found its place. */
export function updateSection(section: Section, outcomes: Map<Sentence, Outcome>, update: Update): Section {
  const { plan, lists, added, leadIns } = planSection(section, outcomes, update);
  const kept = [...outcomes]
    .filter(([, { action }]) => action === "leave" || action === "recite")
    .map(([{ text }]) => text);
  const said = [
    section.heading,
    ...section.blocks.map(({ label }) => label),
    ...kept,
    ...[...plan.held].map(textOf),
  ].join(" ");
  const blocks = section.blocks.flatMap((block, index) => {
    const at = lists.findIndex(({ from, to }) => index >= from && index < to);
    const list = lists[at];
    if (!list) return mendBlock(plan, block, said);
    if (index > list.from) return [];
    const leadIn = quoteBlocks((leadIns[at] ?? []).map(plan.cite));
    return [...leadIn, ...rebuildList(plan, section.blocks.slice(list.from, list.to), list, added[at] ?? new Set())];
  });
  for (const entry of plan.held) update.moved.delete(entry);
  return { ...section, heading: headingOf(section, outcomes), blocks };
}
