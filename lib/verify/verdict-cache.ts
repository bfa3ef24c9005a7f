import { hash } from "node:crypto";
import { loadCollection } from "#db/library/collections";
import { loadPassages } from "#db/library/passages";
import { vectorsVersion } from "#db/search/embeddings";
import { loadExpander } from "#db/search/expanders";
import { knownVerdict, saveVerdict } from "#db/verification/verdicts";
import { codeHash } from "#lib/checking/code-hash";
import type { Passage } from "#lib/domain/library/document";
import { modelIdentity } from "#lib/models/entailment/entailment";
import { isDownloaded } from "#lib/models/local/local-model";
import { outagesSoFar } from "#lib/models/local/outages";
import { ENCODERS } from "#lib/search/encoders";
import { configuredCheckpoint } from "#lib/search/expansion/checkpoint";
import { rerankingIsOn } from "#lib/search/rerank";
import type { Library } from "./judge-by-search";

/** What is judged, and the versions of the documents that it cites. If it `searches`, it rests on the whole library. */
type Question = { asked: unknown; documentIds: (string | undefined)[]; searches: boolean };

const digest = (value: unknown): Buffer => hash("sha256", JSON.stringify(value), "buffer").subarray(0, 16);

async function judgeState({ names, collectionIds }: Library): Promise<unknown> {
  const { STORMDESK_CHECKER: checker, STORMDESK_CHECKER_LANGUAGES: languages } = process.env;
  // A sentence's address is held against its source's.
  const addresses = await Promise.all(collectionIds.map(async (id) => (await loadCollection(id))?.baseUrl));
  const common = [...names.common].sort();
  return [codeHash(), checker && modelIdentity(checker), languages, { ...names, common }, addresses];
}

async function searchState({ collectionIds }: Library): Promise<unknown> {
  const collections = await Promise.all(
    collectionIds.map(async (id) => [await vectorsVersion(id), (await loadExpander(id))?.policy]),
  );
  return [collections, ENCODERS.map(isDownloaded), rerankingIsOn(), configuredCheckpoint()];
}

/** A stored passage is kept as its id. */
const packed = (result: unknown): string =>
  JSON.stringify(result, (name, value) => (name === "passage" && value.id ? value.id : value));

/**
 * Makes a function that does the work on a statement only if it has not been done before with the same code, models
 * and sources. The result must be JSON, apart from its passages.
 */
export async function verdictCache(
  library: Library,
): Promise<<Result extends object>(question: Question, work: () => Promise<Result>) => Promise<Result>> {
  const [judge, search] = [await judgeState(library), await searchState(library)].map((state) =>
    digest(state).toString("hex"),
  );
  const passages = new Map<string, Passage>();

  async function unpacked<Result>(json: string): Promise<Result | null> {
    const ids: string[] = [];
    JSON.parse(json, (name, value) => {
      if (name === "passage" && typeof value === "string" && !passages.has(value)) ids.push(value);
      return value;
    });
    if (ids.length) for (const passage of await loadPassages(ids)) passages.set(passage.id, passage);
    if (ids.some((id) => !passages.has(id))) return null;
    return JSON.parse(json, (name, value) => (name === "passage" && passages.get(value)) || value);
  }

  return async <Result extends object>({ asked, documentIds, searches }: Question, work: () => Promise<Result>) => {
    const key = digest([asked, library.collectionIds, library.leaveOut]);
    const basis = digest([judge, documentIds, searches && search]);
    const stored = await knownVerdict(key, basis);
    const known = stored && (await unpacked<Result>(stored));
    if (known) return known;
    const outages = outagesSoFar();
    const result = await work();
    if (outagesSoFar() === outages) await saveVerdict(key, basis, packed(result));
    return result;
  };
}
