import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { messageOf, Problem } from "#lib/domain/problem";
import { ARITHMETIC } from "../local/arithmetic";
import { cachedPath, type DownloadOptions, download } from "../local/download";
import { type LocalModel, runModel } from "../local/local-model";
import { PINNED_MODELS } from "../local/pinned";

/** `quick` only tells entailment from the rest. `large` also knows a contradiction, and takes over three times as long. */
export const CHECKERS = {
  quick: "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
  large: "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
  multilingual: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
};

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const WEIGHTS = [
  "model.onnx",
  "onnx/model.onnx",
  "model_quantized.onnx",
  "onnx/model_quantized.onnx",
  "model.safetensors",
];
const configSchema = z.object({ id2label: z.record(z.string(), z.string()), model_type: z.string().optional() });

/** Probabilities. What is left of 1 says that the premise does not settle the matter. */
export type Entailment = { entails: number; contradicts: number };

const weightsIn = (folder: string) => WEIGHTS.find((name) => existsSync(join(folder, name)));

/** Changes when a model's scores may: with its pinned revision or the weights in its folder, and with how it is run. */
export function modelIdentity(repository: string): string {
  const file = weightsIn(repository);
  const weights = file
    ? `${resolve(repository)} ${statSync(join(repository, file)).mtimeMs}`
    : `${repository} ${PINNED_MODELS[repository]?.revision}`;
  return `${weights} ${ARITHMETIC}`;
}

function readConfig(path: string): z.infer<typeof configSchema> {
  try {
    return configSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (error) {
    const cause = error instanceof z.ZodError ? "it names no labels" : messageOf(error);
    throw new Problem("unavailable", `${path} is not an entailment model's configuration (${cause}).`);
  }
}

async function locate(
  repository: string,
  options: DownloadOptions,
): Promise<{ model: LocalModel; labels: Record<string, string> }> {
  const kind = { repository, maxTokens: 512, output: "logits" } as const;
  if (HUB_NAME.test(repository) && !existsSync(repository)) {
    const config = readConfig(await download(repository, "config.json", { signal: options.signal }));
    const file = config.model_type === "deberta-v2" ? "model.safetensors" : "onnx/model.onnx";
    return { model: { ...kind, file }, labels: config.id2label };
  }
  const folder = resolve(repository);
  const file = weightsIn(folder);
  if (!file) {
    throw new Problem(
      "unavailable",
      `STORMDESK_CHECKER names ${folder}, which has no model.onnx or model.safetensors.`,
    );
  }
  return { model: { ...kind, file, folder }, labels: readConfig(join(folder, "config.json")).id2label };
}

/** Starts a model that has been downloaded. If that fails, its first real question says why. */
export function startEntailment(repository: string): void {
  if (weightsIn(cachedPath(repository, ""))) entailment(repository, "", "").catch(() => {});
}

/** How a premise bears on a hypothesis, by a model on the hub or in a folder. Throws an `unavailable` problem if the model cannot be had. */
export async function entailment(
  repository: string,
  premise: string,
  hypothesis: string,
  options: DownloadOptions = {},
): Promise<Entailment> {
  const { model, labels } = await locate(repository, options);
  const indexOf = (name: RegExp) => Number(Object.keys(labels).find((index) => name.test(labels[index] ?? "")));
  const [entails, contradicts] = [indexOf(/^entail/i), indexOf(/^contradict/i)];
  if (Number.isNaN(entails)) {
    throw new Problem("unavailable", `${model.repository} is no entailment model: none of its labels is "entailment".`);
  }
  const [logits = []] = await runModel(model, [[premise, hypothesis]], options);
  const odds = Array.from(logits, Math.exp);
  const total = odds.reduce((sum, one) => sum + one, 0);
  return { entails: (odds[entails] ?? 0) / total, contradicts: (odds[contradicts] ?? 0) / total };
}
