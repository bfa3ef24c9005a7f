import { readFileSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { messageOf } from "#lib/domain/problem";
import { byteWeights } from "../entailment/byte-weights";
import { debertaGraph } from "../entailment/deberta";
import type { ModelInput, ModelReply, ModelRequest } from "./local-model";

/** No token is longer on average, so the rest of a huge text need not be tokenized. */
const CHARACTERS_A_TOKEN = 12;

type Run = (input: ModelInput, maxTokens: number) => Promise<Float32Array>;

function meanAtUnitLength(states: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (let from = 0; from < states.length; from += width) {
    for (let at = 0; at < width; at++) sum[at] = (sum[at] ?? 0) + (states[from + at] ?? 0);
  }
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

async function load({ folder, model }: ModelRequest): Promise<Run> {
  // Loaded here, so that a platform without its binary gives an error and not a crash.
  const { InferenceSession, Tensor } = await import("onnxruntime-node").catch((error) => {
    // It is an optional dependency, which npm drops when its install script cannot download GPU libraries.
    const advice = "If onnxruntime-node is missing, install Stormdesk again with ONNXRUNTIME_NODE_INSTALL=skip";
    throw new Error(`${messageOf(error)}. ${advice}`);
  });
  const readJson = (file: string) => JSON.parse(readFileSync(join(folder, file), "utf8"));
  const tokenizer = new Tokenizer(readJson("tokenizer.json"), readJson("tokenizer_config.json"));
  const path = realpathSync(join(folder, model.file));
  const options = {
    intraOpNumThreads: Math.min(4, availableParallelism()),
    logSeverityLevel: 3,
    // Spinning threads would take the cores that the server and the worker need.
    extra: {
      session: { intra_op: { allow_spinning: "0" }, model_external_initializers_file_folder_path: dirname(path) },
    },
  } as const;
  // A folder that the user named is theirs, and is not written to.
  const weights = () => [path, model.folder ? null : byteWeights(path)].filter((file) => file !== null);
  const session = await (model.file.endsWith(".safetensors")
    ? InferenceSession.create(debertaGraph(weights(), readJson("config.json")), options)
    : InferenceSession.create(path, options));
  const tensor = (values: number[]) => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);

  // One input at a time: no padding is computed, and a quantised model's result does not depend on its neighbours.
  return async (input, maxTokens) => {
    const [first = [], second] = [input]
      .flat()
      .map((text) => tokenizer.tokenize(text.slice(0, maxTokens * CHARACTERS_A_TOKEN)));
    while (first.length + (second?.length ?? 0) > maxTokens - 4)
      (second && second.length > first.length ? second : first).pop();
    const { tokens, token_type_ids: types } = tokenizer.post_processor?.(first, second ?? null, true) ?? {
      tokens: first,
    };
    const unknown = tokenizer.model?.unk_token_id ?? 0;
    const feeds: Record<string, number[]> = {
      input_ids: tokens.map((token: string) => tokenizer.token_to_id(token) ?? unknown),
      attention_mask: tokens.map(() => 1),
      token_type_ids: types ?? tokens.map(() => 0),
    };
    const results = await session.run(
      Object.fromEntries(session.inputNames.map((name) => [name, tensor(feeds[name] ?? [])])),
    );
    const result = results[session.outputNames[0] ?? ""];
    if (!(result?.data instanceof Float32Array)) throw new Error("its output is not 32-bit floats");
    return model.output === "logits" ? result.data.slice() : meanAtUnitLength(result.data, result.dims.at(-1) ?? 1);
  };
}

const jobs: (ModelRequest & { outputs: Float32Array[] })[] = [];
let loaded: Run | undefined;
let working = false;

async function work(): Promise<void> {
  working = true;
  for (;;) {
    await nextTurn();
    const job = jobs.find(({ background }) => !background) ?? jobs[0];
    if (!job) break;
    const finish = (reply: ModelReply) => {
      jobs.splice(jobs.indexOf(job), 1);
      process.send?.(reply, () => {});
    };
    try {
      // A failure is not remembered, since the files may be mended meanwhile.
      loaded ??= await load(job);
      job.outputs.push(await loaded(job.inputs[job.outputs.length] ?? "", job.model.maxTokens));
      if (job.outputs.length === job.inputs.length) finish({ id: job.id, outputs: job.outputs });
    } catch (error) {
      finish({ id: job.id, error: messageOf(error) });
    }
  }
  working = false;
}

process.on("message", (request: ModelRequest) => {
  jobs.push({ ...request, outputs: [] });
  if (!working) void work();
});
process.on("disconnect", () => process.exit());
