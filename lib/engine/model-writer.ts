import { sourceLanguages } from "#db/library/source-languages";
import type { Run } from "#lib/domain/run/run";
import { collectionNames } from "#lib/library/collection-names";
import { openChat } from "#lib/models/chat/open-chat";
import { type ModelWriter, modelWriter } from "#lib/storm/writers/model/model-writer";

/** Call it once each time a run is claimed. It throws an `unavailable` problem if no model is set up. */
export async function modelWriterFor({
  id,
  brief,
  createdAt,
}: Pick<Run, "id" | "brief" | "createdAt">): Promise<ModelWriter> {
  return modelWriter({
    brief,
    chat: await openChat({ runId: id, spendingCap: brief.spendingCap }),
    sourceLanguages: await sourceLanguages(brief.collectionIds),
    publishers: (await collectionNames(brief.collectionIds)).publishers,
    // The run's own day, so that a prompt is the same after midnight and its reply can be replayed.
    today: new Date(createdAt).toISOString().slice(0, 10),
  });
}
