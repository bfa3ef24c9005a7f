import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { defused } from "./fence";
import { inSourceOrder, labelledLine, scopeLines } from "./passage-lines";

export const SCOPE_RULE =
  'A line holds only for what the "From" and "Under" lines above it are about, which may be one product, plan, place, case or kind of reader.';

export const QUALIFIER_RULE =
  'Keep every word that narrows a noun, such as which kind of account, plan, product or person: "annual plan" never becomes "plan", nor "full-time staff" "staff".';

export const DIFFERENCE_RULE = `Where facts give different values for the same thing, say which holds when. If they do not explain it, give first the value that most of them give, then the other as a caution, each with its labels: "The limit is 5, although it is also documented as 8." Name no heading or page, and do not speak of "the sources". The team's own documents outrank an outside source. Wordings that would lead a reader to do the same are no difference: use the more exact one.`;

/** Leaves out a fact whose words all stand in a longer quote, which several questions often bring about. */
export function withoutOverlaps(evidence: Evidence[], others = evidence): Evidence[] {
  return evidence.filter(
    ({ fact }) =>
      !others.some(
        ({ fact: { passageId, start, end } }) =>
          passageId === fact.passageId && start <= fact.start && end >= fact.end && end - start > fact.end - fact.start,
      ),
  );
}

/** What the labels in a prompt stand for. */
export type Labels = { facts: Map<string, string>; links: Map<string, string> };

/** A quote with its inline code and its links, whose addresses are replaced by labels. */
function marked({ text, spans }: RichText, links: Labels["links"]): string {
  let [result, at] = ["", 0];
  for (const { kind, start, end, href } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < at || start === end || !(kind === "code" || (kind === "link" && href))) continue;
    if (href) links.set(`L${links.size + 1}`, href);
    const inner = text.slice(start, end);
    result += text.slice(at, start) + (href ? `[${inner}](L${links.size})` : `\`${inner}\``);
    at = end;
  }
  return result + text.slice(at);
}

/** Facts as a model reads them: in the sources' order, each under its scope. */
export function factLines(evidence: Evidence[], { meanings = true } = {}): { lines: string[]; labels: Labels } {
  const labels: Labels = { facts: new Map(), links: new Map() };
  const lines = inSourceOrder(evidence).flatMap((item, index, all) => {
    const { fact, passage } = item;
    const label = `F${index + 1}`;
    labels.facts.set(label, fact.id);
    const quote = marked(sliceRich(passage, fact.start, fact.end), labels.links);
    return [
      ...scopeLines(item, all[index - 1]),
      labelledLine(label, unitsOf(item)[0]?.kind ?? "prose", quote),
      ...(meanings && fact.statement !== fact.quote ? [`    Meaning: ${defused(fact.statement)}`] : []),
    ];
  });
  return { lines, labels };
}
