import type { PhrasingContent, TableRow } from "mdast";
import { makeSentence, type Sentence } from "#lib/domain/article/body";
import { type RichText, type Span, sliceRich } from "#lib/domain/text/rich-text";
import { safeHref } from "#lib/domain/text/safe-href";
import { type Range, splitSentences } from "#lib/domain/text/sentences";
import { rowSentence } from "./rows";
import { citedBy, JOINER, NEWLINE } from "./syntax";

/** A run of inline Markdown as plain text, with the places of what was taken out of it. */
export type Line = RichText & {
  markers: { at: number; factIds: string[] }[];
  /** Where a sentence ends whatever its punctuation: a hard break, or a marker that ends its line. */
  breaks: number[];
  joiners: number[];
};

/** An address that a reader may be sent to, or a relative one, which only the site that publishes the page can resolve. */
export function keptHref(href: string | null | undefined): string | undefined {
  return href && !/^[^/?#]*:/.test(href) ? href : safeHref(href);
}

export function readLine(nodes: PhrasingContent[]): Line {
  const line: Line = { text: "", spans: [], markers: [], breaks: [], joiners: [] };

  function spanned(kind: Span["kind"], url: string | null, fill: () => void): void {
    const href = keptHref(url);
    const span: Span = { kind, start: line.text.length, end: 0, ...(href && { href }) };
    line.spans.push(span);
    fill();
    span.end = line.text.length;
  }
  function append(text: string): void {
    line.text += text.replaceAll("\n", " ");
  }
  function visit(node: PhrasingContent): void {
    if (node.type === "text") {
      if (node.value.startsWith("\n") && line.markers.at(-1)?.at === line.text.length)
        line.breaks.push(line.text.length);
      append(node.value);
    } else if (node.type === "break") {
      line.breaks.push(line.text.length);
      append(" ");
    } else if (node.type === "inlineCode") spanned("code", null, () => append(node.value));
    else if (node.type === "image") spanned("image", node.url, () => append(node.alt ?? ""));
    else if (node.type === "link") spanned("link", node.url, () => node.children.forEach(visit));
    else if (node.type === "strong" || node.type === "emphasis")
      spanned(node.type, null, () => node.children.forEach(visit));
    else if (node.type === "sign") {
      if (node.value === JOINER) line.joiners.push(line.text.length);
      else if (node.value === NEWLINE) line.text += "\n";
      else {
        line.text = node.value.startsWith("!") ? `${line.text}!` : line.text.trimEnd();
        // "[@a], [@b]" is one run of markers, and its comma is no part of the sentence.
        if (line.markers.at(-1)?.at === line.text.length - 1 && /[,;]$/.test(line.text))
          line.text = line.text.slice(0, -1);
        line.markers.push({ at: line.text.length, factIds: citedBy(node) });
      }
    }
  }
  nodes.forEach(visit);
  return line;
}

/** The sentences that the splitter finds in a text, with code and links kept whole. */
export function naturalRanges({ text, spans }: RichText): Range[] {
  return splitSentences(
    text,
    spans.filter(({ kind }) => kind === "code" || kind === "link" || kind === "image"),
  );
}

// A marker after a full stop settles what the stop alone cannot, as in "the U.S.[@a] Customers".
function endsAtMarker(text: string, at: number): boolean {
  const stopped = /[.!?。！？]["'”’)」』）]*$/.test(text.slice(Math.max(0, at - 8), at));
  return stopped && /^\s*[\p{Lu}\p{Lo}\p{Nd}]/u.test(text.slice(at, at + 8));
}

function sentenceRanges(line: Line): Range[] {
  const settled = line.markers.map(({ at }) => at).filter((at) => endsAtMarker(line.text, at));
  const cuts = [...new Set([...line.breaks, ...settled, line.text.length])].toSorted((a, b) => a - b);
  const ranges: Range[] = [];
  cuts.forEach((cut, index) => {
    const from = cuts[index - 1] ?? 0;
    naturalRanges(sliceRich(line, from, cut)).forEach(({ start, end }, position) => {
      const last = position > 0 ? ranges.at(-1) : undefined;
      if (last && line.joiners.some((at) => at >= last.end && at <= from + start)) last.end = from + end;
      else ranges.push({ start: from + start, end: from + end });
    });
  });
  return ranges;
}

/** Each marker goes to the sentence that it stands in or follows. */
export function sentencesOf(line: Line): Sentence[] {
  return sentenceRanges(line).map(({ start, end }, index, ranges) => {
    const next = ranges[index + 1]?.start ?? Number.POSITIVE_INFINITY;
    const own = line.markers.filter(({ at }) => (index === 0 || at > start) && at <= next);
    return makeSentence(
      sliceRich(line, start, end),
      own.flatMap(({ factIds }) => factIds),
    );
  });
}

export function trimmed(rich: RichText): RichText {
  const end = rich.text.trimEnd().length;
  return sliceRich(rich, end - rich.text.trim().length, end);
}

export function readRow(row: TableRow): Sentence {
  const lines = row.children.map((cell) => readLine(cell.children));
  return rowSentence(
    lines.map(trimmed),
    lines.flatMap(({ markers }) => markers.flatMap(({ factIds }) => factIds)),
  );
}

/** Takes a bold run-in, `**Label:**` or `**Label**:`, off the start of a paragraph. */
export function splitLabel(nodes: PhrasingContent[]): { label?: string; rest: PhrasingContent[] } {
  const [first, second, ...others] = nodes;
  if (first?.type !== "strong") return { rest: nodes };
  const { text, markers } = readLine(first.children);
  if (markers.length > 0) return { rest: nodes };
  if (/.[:：]$/s.test(text)) return { label: text.slice(0, -1), rest: nodes.slice(1) };
  if (second?.type !== "text" || !/^[:：]/.test(second.value)) return { rest: nodes };
  return { label: text, rest: [{ type: "text", value: second.value.slice(1) }, ...others] };
}
