import type { RichText, Span } from "#lib/domain/text/rich-text";

/** Plain text, or a span around its content. */
export type Piece = string | { span: Span; text: string; children: Piece[] };

const LEAVES: Span["kind"][] = ["code", "image"];
const isLeaf = (span: Span) => Number(LEAVES.includes(span.kind));

/** Nests spans as markup must. A span that runs out of the one around it is cut in two. */
export function spanTree({ text, spans }: RichText): Piece[] {
  function between(from: number, to: number, within: Span[]): Piece[] {
    const pieces: Piece[] = [];
    let rest = within;
    let at = from;
    while (rest.length > 0) {
      const [span, ...others] = rest.toSorted((a, b) => a.start - b.start || b.end - a.end || isLeaf(a) - isLeaf(b));
      if (!span) break;
      const inner = others
        .filter((other) => other.start < span.end && other.kind !== span.kind)
        .map((other) => ({ ...other, end: Math.min(other.end, span.end) }));
      if (span.start > at) pieces.push(text.slice(at, span.start));
      const children = between(span.start, span.end, isLeaf(span) ? [] : inner);
      pieces.push({ span, text: text.slice(span.start, span.end), children });
      at = span.end;
      rest = others
        .filter((other) => other.end > span.end || other.start >= span.end)
        .map((other) => ({ ...other, start: Math.max(other.start, span.end) }));
    }
    if (at < to) pieces.push(text.slice(at, to));
    return pieces;
  }
  const shown = spans.filter((span) => span.end <= text.length && (span.start < span.end || span.kind === "image"));
  return between(0, text.length, shown);
}
