import { z } from "zod";
import { findCollection } from "#db/library/collections";
import { parseInput } from "#lib/domain/problem";
import { type Brief, briefSchema, writerKindSchema } from "#lib/domain/run/brief";
import { collectionNamed } from "#lib/library/collection-named";
import { configuredModels, verifyModels } from "#lib/models/chat/settings";
import { acceptBrief } from "./queue";

/** A brief as scripts give it: collections by name, and no stop for approval. */
export const requestSchema = briefSchema
  .omit({ collectionIds: true, stopAtPersonas: true, stopAtOutline: true })
  .extend({
    /** One name or several. An empty list leaves the library out. */
    collection: z.union([z.string().transform((name) => [name]), z.array(z.string()).max(20)]).optional(),
    writer: writerKindSchema.optional(),
  });

/** The brief for the `write` command or `POST /api/runs`. The model writer is the default once a model is configured. */
export async function requestedBrief(input: unknown): Promise<Brief> {
  const { collection, writer, ...fields } = parseInput(requestSchema, input);
  const onlyOutside = (fields.web || fields.wikipedia) && !(await findCollection("default"));
  const collections = await Promise.all((collection ?? (onlyOutside ? [] : ["default"])).map(collectionNamed));
  const brief = await acceptBrief({
    ...fields,
    collectionIds: collections.map(({ id }) => id),
    writer: writer ?? ((await configuredModels()) ? "model" : "quoting"),
  });
  if (brief.writer === "model") await verifyModels();
  return brief;
}
