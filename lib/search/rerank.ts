import { type LocalModel, runModel } from "#lib/models/local/local-model";
import { canRead, ENGLISH, unlessUnavailable } from "./encoders";

export const RERANKER: LocalModel = {
  repository: "cross-encoder/ms-marco-MiniLM-L6-v2",
  file: "onnx/model.onnx",
  maxTokens: 288,
  output: "logits",
};

/** For answers in other languages than English. */
export const MULTILINGUAL_RERANKER: LocalModel = {
  repository: "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
  file: "model.safetensors",
  maxTokens: 384,
  output: "logits",
};

/** The cross-encoder's logit for each text: about -11 unrelated, above 0 an answer. Null if it is missing, or for any language but English. */
export async function rerank(query: string, texts: string[], maxTokens = RERANKER.maxTokens): Promise<number[] | null> {
  if (!canRead(ENGLISH, query) || !canRead(ENGLISH, texts.join("\n"))) return null;
  const outputs = await unlessUnavailable(
    runModel(
      { ...RERANKER, maxTokens },
      texts.map((text) => [query, text]),
    ),
  );
  return outputs?.map(([logit = 0]) => logit) ?? null;
}

/** Off unless asked for: it takes far longer than the search whose results it reorders. */
export function rerankingIsOn(): boolean {
  return /^(1|true|yes|on)$/i.test(process.env.STORMDESK_RERANK ?? "");
}
