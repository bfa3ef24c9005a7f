import { z } from "zod";

/** Markup beside plain text. An image span is empty or covers its label; nothing is ever loaded from its address. */
export const spanSchema = z.object({
  kind: z.enum(["link", "code", "strong", "emphasis", "image"]),
  start: z.int(),
  end: z.int(),
  href: z.string().optional(),
});
export type Span = z.infer<typeof spanSchema>;

export const richTextSchema = z.object({ text: z.string(), spans: z.array(spanSchema) });
export type RichText = z.infer<typeof richTextSchema>;

export const plain = (text: string): RichText => ({ text, spans: [] });

export function sliceRich({ text, spans }: RichText, start: number, end: number): RichText {
  const touches = (span: Span) =>
    span.start === span.end ? span.start >= start && span.start <= end : span.start < end && span.end > start;
  return {
    text: text.slice(start, end),
    spans: spans
      .filter(touches)
      .map((span) => ({ ...span, start: Math.max(span.start, start) - start, end: Math.min(span.end, end) - start })),
  };
}

export function joinRich(parts: RichText[], separator = ""): RichText {
  const joined = plain("");
  parts.forEach((part, index) => {
    if (index > 0) joined.text += separator;
    const shift = joined.text.length;
    for (const span of part.spans) joined.spans.push({ ...span, start: span.start + shift, end: span.end + shift });
    joined.text += part.text;
  });
  return joined;
}
