import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { defused } from "./fence";
import { inSourceOrder, labelledLine, scopeLines } from "./passage-lines";

export const SCOPE_RULE =
  'A line holds only for what the "From" and "Under" lines above it are about, which may be one product, plan, place, case or kind of reader.';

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
