import { endsInColon } from "#lib/domain/article/connectives";
import { describe, type Entry, type Followed, followQuote, textOf } from "#lib/domain/review/stale";
import type { Evidence } from "#lib/domain/run/research";
import { antecedentsOf, retractionsOf } from "./additions";
import type { TakesBack } from "./takes-back";
import type { Versions } from "./versions";

/** `beside` holds the new sentences without which the quote would now mislead. */
export type Compared = Followed & { beside: Entry[] };

/** The sentence that a "this" now points to, if that is another than before. */
function newAntecedents(old: Entry | undefined, now: Entry, { before, after }: Versions): Entry[] {
  // A lead-in points ahead.
  const chain = endsInColon(textOf(now)) ? [] : antecedentsOf(now, after);
  return old && antecedentsOf(old, before).at(-1)?.key === chain.at(-1)?.key ? [] : chain;
}

/** What the list or table below a lead-in has gained. Quoted without it, the list would pass for complete. */
function newMembers(old: Entry | undefined, now: Entry | undefined, versions: Versions): Entry[] {
  const [was, is] = [versions.structureOf(old), versions.structureOf(now)];
  if (!was || !is || was.leadIn !== old || is.leadIn !== now) return [];
  const blocksIn = (members: Entry[]) => new Set(members.map(({ unit }) => unit.block)).size;
  const had = new Set(was.members.map(({ key }) => key));
  const gained = is.members.filter(({ key }) => !had.has(key));
  const grew = blocksIn(is.members) > blocksIn(was.members);
  return grew ? gained : gained.filter((entry) => !versions.isNew(entry) || !versions.formerWording(entry));
}

const MOST_SHOWN = 8;

/** What became of a quote in its document's new version, and of the words around it. Without `takesBack`, none is judged. */
export async function compareQuote(
  evidence: Evidence,
  versions: Versions,
  takesBack: TakesBack | null,
): Promise<Compared> {
  const { run, change } = followQuote(evidence, versions.before, versions.after);
  if (!run[0]) return { run, change, beside: [] };
  const old = versions.entriesOf(evidence);
  // New wording is stale in any case, and was written to go with its neighbours.
  const retractions = takesBack && change?.kind !== "changed" ? await retractionsOf(run, versions, takesBack) : [];
  const beside = [...newAntecedents(old[0], run[0], versions), ...retractions];
  const added = [...new Set([...beside, ...newMembers(old.at(-1), run.at(-1), versions)])];
  if (added.length === 0) return { run, change, beside };
  const found = change ?? { kind: "context" as const, ...describe(run, evidence) };
  return { run, beside, change: { ...found, added: added.slice(0, MOST_SHOWN).map(textOf).join("\n") } };
}
