import { isProblem } from "#lib/domain/problem";
import { detectLanguage } from "#lib/domain/text/language";
import { cachedPath } from "#lib/models/local/download";
import { type LocalModel, runModel } from "#lib/models/local/local-model";
import { noteOutage } from "#lib/models/local/outages";

export type Encoder = LocalModel & {
  /** The cosine of a question with a passage on another subject, and with one that answers it. */
  unrelated: number;
  related: number;
  /** Its share of the fused score. */
  weight: number;
  /** The least closeness of a relevant passage: by itself, or added to its coverage of the query's words. */
  floor: { alone: number; together: number };
};

export const ENGLISH: Encoder = {
  repository: "Xenova/all-MiniLM-L6-v2",
  file: "onnx/model_quantized.onnx",
  maxTokens: 256,
  output: "embedding",
  unrelated: 0.1,
  related: 0.7,
  weight: 0.6,
  floor: { alone: 0.58, together: 0.75 },
};

export const MULTILINGUAL: Encoder = {
  repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  file: "onnx/model.onnx",
  maxTokens: 192,
  output: "embedding",
  unrelated: 0.15,
  related: 0.75,
  weight: 0.35,
  floor: { alone: 0.75, together: 0.8 },
};

export const ENCODERS = [ENGLISH, MULTILINGUAL];

export function encoderFor(language: string | null): Encoder {
  return !language || /^en\b/i.test(language) ? ENGLISH : MULTILINGUAL;
}

export function canRead(encoder: Encoder, text: string): boolean {
  return encoder === MULTILINGUAL || encoderFor(detectLanguage(text)) === ENGLISH;
}

/** Null if a model cannot be had, since search then works on words alone. `searchStatus` tells people why. */
export async function unlessUnavailable<Result>(work: Promise<Result>): Promise<Result | null> {
  try {
    return await work;
  } catch (error) {
    if (!isProblem(error, "unavailable")) throw error;
    noteOutage();
    return null;
  }
}

const CACHE_SIZE = 20_000;
const cache = new Map<string, Promise<Float32Array>>();

/** Unit vectors. Recent ones are remembered, also while they are being made. */
export function encode(encoder: Encoder, texts: string[]): Promise<Float32Array[] | null> {
  if (cache.size > CACHE_SIZE) cache.clear();
  const keyOf = (text: string) => `${cachedPath(encoder.repository, "")}\n${text}`;
  const missing = [...new Set(texts)].filter((text) => !cache.has(keyOf(text)));
  const made = runModel(encoder, missing);
  for (const [at, text] of missing.entries())
    cache.set(
      keyOf(text),
      made.then((vectors) => vectors[at] ?? new Float32Array()),
    );
  made.catch(() => missing.map((text) => cache.delete(keyOf(text))));
  return unlessUnavailable(Promise.all(texts.flatMap((text) => cache.get(keyOf(text)) ?? [])));
}

/** For measuring, where a remembered query would flatter the time. */
export function forgetEncodings(): void {
  cache.clear();
}
