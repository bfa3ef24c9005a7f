import { z } from "zod";
import { cancelTraining, forgetPolicy, queueTraining } from "#db/search/expanders";
import { collectionNamed } from "#lib/library/collection-named";
import { traceBeam } from "#lib/search/expansion/explain";
import { SEARCH_MODES } from "#lib/search/rank";
import { relevantHits } from "#lib/search/relevant-hits";
import { SEARCH_LIMITS, searchLibrary } from "#lib/search/search";
import { searchStatus } from "#lib/search/status";
import { id, operation } from "./operation";

const ofCollection = { collectionId: id };
const topK = z.int().min(1).max(SEARCH_LIMITS.topK).default(10);

export const passages = operation(
  "read",
  { collectionIds: z.array(id), query: z.string(), topK, mode: z.enum(SEARCH_MODES).default("best") },
  searchLibrary,
);

/** As a person searches: a collection by name, and no passage that is beside the point. */
export const relevant = operation("read", { collection: z.string(), query: z.string(), topK }, async (input) => {
  const collectionIds = [(await collectionNamed(input.collection)).id];
  const hits = await relevantHits(collectionIds, input.query, input.topK);
  return { hits, warning: (await searchStatus(collectionIds)).message };
});

export const beam = operation("read", { ...ofCollection, query: z.string() }, ({ collectionId, query }) =>
  traceBeam(collectionId, query),
);

export const train = operation("write", ofCollection, ({ collectionId }) => queueTraining(collectionId));

export const stopTraining = operation("write", ofCollection, ({ collectionId }) => cancelTraining(collectionId));

export const forgetTraining = operation("write", ofCollection, ({ collectionId }) => forgetPolicy(collectionId));
