import type { Section, Sentence } from "#lib/domain/article/body";
import { endsInColon, pointsBack } from "#lib/domain/article/connectives";
import { supportsOf } from "#lib/domain/article/structures";
import { type Entry, scopeKey, textOf } from "#lib/domain/review/stale";
import type { Evidence } from "#lib/domain/run/research";
import { EXCEPTION } from "#lib/domain/text/cues";
import { antecedentsOf } from "./additions";
import { type ChangedList, changedLists } from "./changed-lists";
import type { Outcome } from "./outcomes";
import { isParagraph } from "./source-structures";
import { placeOf, type Successor } from "./successors";

/** What the sections of one update share. */
export type Update = {
  /** Makes a fact of a unit of a new version. */
  cite(entry: Entry): Evidence;
  /** The cited units that have moved in their source, and are yet to find their place in the article. */
  moved: Set<Entry>;
};

export type Plan = Update & {
  outcomes: Map<Sentence, Outcome>;
  /** The units that the section already holds, so that none is quoted twice. */
  held: Set<Entry>;
  before: Map<Sentence, Entry[]>;
  after: Map<Sentence, Entry[]>;
};

/** A lead-in brings no longer a list than this into an article that had none. */
const LONGEST_NEW_LIST = 60;

export const runsOf = (outcome: Outcome | undefined): Entry[] =>
  !outcome || outcome.action === "drop" ? [] : outcome.successors.flatMap(({ run, moved }) => (moved ? [] : run));

function take({ held }: Plan, entries: Entry[]): Entry[] {
  return entries.filter((entry) => !held.has(entry) && held.add(entry));
}

function drop(outcome: Outcome | undefined, reason: string): void {
  if (outcome && outcome.action !== "drop") Object.assign(outcome, { action: "drop", reason });
}

/** A rule that has gained an exception brings the new sentences right after it, which say what holds instead. */
function newExceptionOf({ change, run, versions }: Successor): Entry[] {
  if (!change?.newQuote || !EXCEPTION.test(change.newQuote) || EXCEPTION.test(change.oldQuote)) return [];
  const last = run.at(-1) as Entry;
  const rest = versions.after
    .slice(versions.after.indexOf(last) + 1)
    .filter(({ unit }) => unit.block === last.unit.block);
  const end = rest.findIndex((entry) => !versions.isNew(entry) || versions.formerWording(entry));
  return end < 0 ? rest : rest.slice(0, end);
}

/** Gives each sentence the new words that must stand before and after it. Of several, the nearest sentence takes them. */
function planNeighbours(plan: Plan, section: Section, lists: ChangedList[]): void {
  const placed = section.blocks.flatMap((block) => block.sentences.map((sentence) => ({ sentence, block })));
  const needs = placed.map(({ sentence, block }) => {
    const outcome = plan.outcomes.get(sentence) as Outcome;
    const [before, after]: [Entry[], Entry[]] = [[], []];
    for (const successor of outcome.action === "drop" ? [] : outcome.successors) {
      const { run, beside, versions, moved, change } = successor;
      const [first, last] = [run[0], run.at(-1)];
      if (!first || !last || moved) continue;
      const structure = versions.structureOf(last);
      const isRebuilt = lists.some(({ now }) => now === structure);
      const opensList = outcome.action === "quote" && structure?.leadIn === last && endsInColon(textOf(last));
      const retoldSteps = change?.renumbered && section.heading !== null;
      const list =
        !isRebuilt && structure && (opensList || retoldSteps) ? structure.members.slice(0, LONGEST_NEW_LIST) : [];
      const isProse = isParagraph(last) && block.kind === "prose" && section.heading !== null;
      const arrivals = [...plan.moved].filter(
        (one) => isProse && isParagraph(one) && scopeKey(placeOf(one)) === scopeKey(placeOf(last)),
      );
      const leaning = [...beside, ...arrivals, ...(section.heading === null ? [] : newExceptionOf(successor))];
      const all = new Set([...leaning.flatMap((entry) => [...antecedentsOf(entry, versions.after), entry]), ...list]);
      const at = versions.after.indexOf(first);
      for (const [index, entry] of versions.after.entries())
        if (all.has(entry))
          (index < at && !arrivals.includes(entry) && !list.includes(entry) ? before : after).push(entry);
      if (list.length && retoldSteps) {
        drop(outcome, "Its procedure's steps changed, so the source's steps stand in its place.");
        for (const entry of run) plan.held.delete(entry);
      }
    }
    return { sentence, before, after };
  });
  for (const { sentence, before } of needs) plan.before.set(sentence, take(plan, before));
  for (const { sentence, after } of needs.toReversed()) plan.after.set(sentence, take(plan, after));
}

/** A list's lead-in follows its source's. Gives the new one, if the article has to quote it. */
function planLeadIn(plan: Plan, { blocks }: Section, { from, old, now, wanted, versions }: ChangedList): Entry[] {
  const above = blocks[from - 1];
  const last = above?.kind === "prose" ? above.sentences.at(-1) : undefined;
  const outcome = last && endsInColon(last.text) ? plan.outcomes.get(last) : undefined;
  if (!now.leadIn || wanted.length === 0 || runsOf(last && plan.outcomes.get(last)).includes(now.leadIn)) return [];
  if (now.leadIn.key === old.leadIn?.key && outcome?.action !== "drop") return [];
  drop(outcome, "Its list has a new lead-in in the source, which stands in its place.");
  plan.held.add(now.leadIn);
  return [...take(plan, antecedentsOf(now.leadIn, versions.after)), now.leadIn];
}

/** Whether a sentence is its source's words as they are now, and leans on nothing there. */
function standsAlone(outcome: Outcome | undefined): boolean {
  const [first] = runsOf(outcome);
  if (!first || !outcome || !(outcome.action === "quote" || (outcome.action === "recite" && outcome.wasQuotation)))
    return false;
  return isParagraph(first) && !first.unit.leadIn && (endsInColon(textOf(first)) || !pointsBack(textOf(first)));
}

/** What leaned on a sentence that is gone would say something else, unless the source's own structure carries it. */
function dropDependents(plan: Plan, section: Section, lists: ChangedList[]): void {
  const rebuilt = new Set(
    lists.flatMap(({ from, to }) => section.blocks.slice(from, to).flatMap((block) => block.sentences)),
  );
  for (const [sentence, supports] of supportsOf(section)) {
    const outcome = plan.outcomes.get(sentence);
    const isCarried =
      rebuilt.has(sentence) && (runsOf(outcome).length > 0 || !supports.some((one) => rebuilt.has(one)));
    const gone = supports.find((one) => plan.outcomes.get(one)?.action === "drop");
    if (gone && !isCarried && !standsAlone(outcome) && !plan.before.get(sentence)?.length)
      drop(outcome, `It leaned on “${gone.text}”, which is gone.`);
  }
}

/** Decides, before anything is laid out, which lists are built again and which new words go where. */
export function planSection(
  section: Section,
  outcomes: Map<Sentence, Outcome>,
  update: Update,
): { plan: Plan; lists: ChangedList[]; added: Set<Entry>[]; leadIns: Entry[][] } {
  const plan: Plan = { ...update, outcomes, held: new Set(), before: new Map(), after: new Map() };
  for (const outcome of outcomes.values()) if (outcome.action !== "quote") take(plan, runsOf(outcome));
  // Two sentences may have become the same words.
  for (const outcome of outcomes.values()) if (outcome.action === "quote") outcome.fresh = take(plan, outcome.fresh);
  const lists = changedLists(section.blocks, outcomes, update.moved);
  const added = lists.map(({ wanted }) => new Set(take(plan, wanted)));
  const leadIns = lists.map((list) => planLeadIn(plan, section, list));
  planNeighbours(plan, section, lists);
  dropDependents(plan, section, lists);
  // A lead-in may have gone with what it leaned on.
  const all = lists.map((list, at) => (leadIns[at]?.length ? leadIns[at] : planLeadIn(plan, section, list)));
  return { plan, lists, added, leadIns: all };
}
