import { existsSync } from "node:fs";
import { Problem } from "#lib/domain/problem";
import { canBePrepared } from "../entailment/prepared-weights";
import { cachedPath, downloadVerified } from "../local/download";
import { type LocalModel, type ModelInput, runModelHere } from "../local/local-model";
import { PINNED_MODELS } from "../local/pinned";
import { hasRuntime, NO_RUNTIME } from "../local/runtime";
import { ocrLanguages } from "../ocr/languages";
import { recogniseHere, requireLanguages } from "../ocr/recognise";
import { modelKind, ocrKind } from "./kinds";
import type { Service } from "./node";
import { packFloats } from "./protocol";

/** Enough that the next job is at hand when one ends, and that short inputs can share a batch. */
const MODEL_JOBS_AT_ONCE = 4;

export function modelService(repository: string, runHere = runModelHere): Service {
  return {
    ...modelKind(repository),
    concurrency: MODEL_JOBS_AT_ONCE,
    async run(input, background) {
      const { model, inputs }: { model: LocalModel; inputs: ModelInput[] } = JSON.parse(input.toString());
      // A job chooses among the files that were verified, and never names a path.
      if (!Object.hasOwn(PINNED_MODELS[repository]?.files ?? {}, model.file)) throw new Error("It names another file.");
      return (await runHere({ ...model, repository, folder: undefined }, inputs, { background })).map(packFloats);
    },
  };
}

/** All that a node can offer. `prepare` throws a problem if this machine cannot give the results that any other would. */
export function offers(): { label: string; prepare(): Promise<Service> }[] {
  const languages = ocrLanguages();
  const recognition = {
    label: ocrKind(languages).label,
    async prepare(): Promise<Service> {
      requireLanguages(languages);
      return { ...ocrKind(languages), concurrency: 1, run: (png) => recogniseHere(png, languages) };
    },
  };
  const models = Object.keys(PINNED_MODELS).map((repository) => ({
    label: repository,
    async prepare(): Promise<Service> {
      if (!hasRuntime()) throw new Problem("unavailable", NO_RUNTIME);
      await downloadVerified(repository);
      const weights = cachedPath(repository, "model.safetensors");
      if (existsSync(weights) && !canBePrepared(weights))
        throw new Problem("unavailable", "Its weights have to be rounded once, and the models' cache is read-only.");
      return modelService(repository);
    },
  }));
  return [recognition, ...models];
}
