import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { defused } from "./fence";
import { labelledLine, sourceLine } from "./passage-lines";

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

/** Facts as a model reads them: under their sources, in the sources' order, so that steps and exceptions stay in place. */
export function factLines(evidence: Evidence[]): { lines: string[]; labels: Labels } {
  const labels: Labels = { facts: new Map(), links: new Map() };
  const lines = [...Map.groupBy(evidence, ({ passage }) => passage.id).values()].flatMap((own) => {
    let lastLeadIn: string | null | undefined;
    return own
      .toSorted((a, b) => a.fact.start - b.fact.start)
      .flatMap((item, index) => {
        const { fact, passage } = item;
        const label = `F${labels.facts.size + 1}`;
        labels.facts.set(label, fact.id);
        const [unit] = unitsOf(item);
        const leadIn = unit?.leadIn !== lastLeadIn && unit?.leadIn;
        lastLeadIn = unit?.leadIn;
        const quote = marked(sliceRich(passage, fact.start, fact.end), labels.links);
        return [
          ...(index === 0 ? ["", sourceLine(passage)] : []),
          ...(leadIn ? [`Introduced by: ${defused(leadIn)}`] : []),
          labelledLine(label, unit?.kind ?? "prose", quote),
          ...(fact.statement === fact.quote ? [] : [`    Meaning: ${defused(fact.statement)}`]),
        ];
      });
  });
  return { lines, labels };
}
