import { type Block, claimsOf, type Section, type Sentence } from "#lib/domain/article/body";
import { supportsOf, withDependents } from "#lib/domain/article/structures";
import { missingDetails } from "#lib/domain/checking/details";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { sliceRich } from "#lib/domain/text/rich-text";
import type { RunContext } from "../context";

export function linksOf({ fact, passage }: Evidence): string[] {
  return sliceRich(passage, fact.start, fact.end).spans.flatMap(({ kind, href }) =>
    kind === "link" && href ? [href] : [],
  );
}

/** The facts that some sentences cite, each once, in the order of citing. */
export function citedBy(sentences: Sentence[], evidence: Evidence[]): Evidence[] {
  const ids = new Set(sentences.flatMap(({ factIds }) => factIds));
  return [...ids].flatMap((id) => evidence.find(({ fact }) => fact.id === id) ?? []);
}

/** What facts can vouch for: their words, their scope and their links' addresses. */
const evidenceText = (evidence: Evidence[]) =>
  evidence.flatMap((one) => [...scopeOf(one), one.fact.quote, ...linksOf(one)]).join("\n");

/** A run-in label and a table's header carry no citation, so they answer to the facts of what they stand over. */
export function headerFault(section: Section, block: Block, evidence: Evidence[]): string | null {
  const header = [block.label, ...(block.columns ?? [])].filter(Boolean).join("\n");
  if (!header) return null;
  return missingDetails(header, evidenceText(citedBy(withDependents(section, block.sentences), evidence)));
}

/** The sentences that may not be published, with the reason: no valid citation, or a figure, date or address of their own. */
export function faultsOf(section: Section, evidence: Evidence[]): Map<Sentence, string> {
  const faults = new Map<Sentence, string>();
  for (const block of section.blocks) {
    const above = headerFault(section, block, evidence);
    for (const sentence of block.sentences) {
      const cited = citedBy(sentence.leadIn ? withDependents(section, [sentence]) : [sentence], evidence);
      const own =
        cited.length || sentence.leadIn
          ? missingDetails(sentence.text, evidenceText(cited))
          : "It cites no fact of the research.";
      const fault = own ?? above;
      if (fault) faults.set(sentence, fault);
    }
  }
  return faults;
}

/** What the checker's rules hold against prose. Such a sentence is worth mending, but only a person takes it out. */
async function objectionsTo(
  { check }: Pick<RunContext, "check">,
  section: Section,
  evidence: Evidence[],
): Promise<{ sentence: Sentence; verdict: string; reason: string }[]> {
  const supports = supportsOf(section);
  const claims = claimsOf([section]).filter(
    ({ sentence, block }) => block.kind !== "row" && block.kind !== "code" && citedBy([sentence], evidence).length > 0,
  );
  const judgements = await check(
    claims.map(({ sentence, block }) => {
      const cited = citedBy([sentence], evidence);
      const above = [section.heading, block.label, ...(supports.get(sentence) ?? []).map(({ text }) => text)];
      return {
        claim: sentence.text,
        evidence: cited.map(({ fact }) => fact.quote).join("\n"),
        scope: [...new Set(cited.flatMap(scopeOf))].join("\n"),
        links: cited.flatMap(linksOf).join("\n"),
        setting: above.filter(Boolean).join("\n"),
      };
    }),
  );
  return claims.flatMap(({ sentence }, index) => {
    const { verdict = "", reason = "" } = judgements[index] ?? {};
    return ["partial", "unsupported", "contradicted"].includes(verdict) ? [{ sentence, verdict, reason }] : [];
  });
}

/** More would crowd the facts out of a small window, and a draft with so many is better written anew. */
const MOST_NAMED = 12;

/**
 * What a writer is told about its draft, so that it can mend it. Null unless a fault is certain, since mending costs a
 * call and a lesser objection is often to a mere paraphrase. Those ride along with a certain one.
 */
export async function complaintAbout(
  run: Pick<RunContext, "check">,
  sections: Section[],
  evidence: Evidence[],
): Promise<string | null> {
  const faults = new Map(sections.flatMap((section) => [...faultsOf(section, evidence)]));
  const objections = (await Promise.all(sections.map((section) => objectionsTo(run, section, evidence)))).flat();
  if (!faults.size && !objections.some(({ verdict }) => verdict === "contradicted")) return null;
  for (const { sentence, reason } of objections) if (!faults.has(sentence)) faults.set(sentence, reason);
  const named = [...faults].map(([{ text }, reason]) => `“${text.slice(0, 200).toWellFormed()}” ${reason}`);
  return `These sentences failed their check. ${[...new Set(named)].slice(0, MOST_NAMED).join(" ")}`;
}
