import type { Range } from "#lib/domain/text/sentences";
import type { DownloadOptions } from "../local/download";
import { type LocalModel, runModel } from "../local/local-model";

/** Trained on SQuAD 2.0, a third of whose questions look as if their paragraph answered them. English only. */
export const READING_MODEL: LocalModel = {
  repository: "deepset/tinyroberta-squad2",
  file: "model.safetensors",
  maxTokens: 384,
  output: "spans",
};

const MOST_PIECES = 30;

/** Words that may answer a question. Scores are sums of two logits, and `none` is that of there being no answer. */
export type Span = Range & { score: number };
export type Spans = { none: number; spans: Span[] };

function spansOf(text: string, output: Float32Array): Spans {
  const bytes = Buffer.from(text);
  let offset = 0;
  const [none, ...pieces] = Array.from({ length: output.length / 3 }, (_, at) => {
    const [length = 0, opens = 0, closes = 0] = output.subarray(3 * at);
    // A piece has a character for each byte of its text.
    const [start = 0, end = 0] = [offset, offset + length].map((to) => bytes.toString("utf8", 0, to).length);
    offset += length;
    return { start: start + Number(text[start] === " "), end, opens, closes };
  });
  const spans = pieces.map(({ start, opens }, at) => {
    const last = pieces.slice(at, at + MOST_PIECES).reduce((best, one) => (one.closes > best.closes ? one : best));
    return { start, end: last.end, score: opens + last.closes };
  });
  return { none: (none?.opens ?? 0) + (none?.closes ?? 0), spans: spans.sort((a, b) => b.score - a.score) };
}

/** For each text, the best span from each place in it, the likeliest first. Throws an `unavailable` problem without the model. */
export async function findSpans(question: string, texts: string[], options?: DownloadOptions): Promise<Spans[]> {
  const pairs = texts.map((text): [string, string] => [question, text]);
  return (await runModel(READING_MODEL, pairs, options)).map((output, at) => spansOf(texts[at] ?? "", output));
}
