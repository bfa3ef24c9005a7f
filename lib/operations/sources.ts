import { z } from "zod";
import { ensureCollection, requireCollection } from "#db/library/collections";
import { countSourceDocuments, listSources, requireSource, updateSource } from "#db/library/sources";
import { cancelSync, queueSync, syncsOf } from "#db/library/syncs";
import { admit, type Member } from "#lib/domain/accounts/access";
import {
  kindOfAddress,
  needsAdmin,
  type Source,
  type SourceStatus,
  sourceAddressShape,
  sourceOptionsShape,
} from "#lib/domain/library/source";
import { Problem } from "#lib/domain/problem";
import { checkSource, disconnectSource } from "#lib/library/sources/connect";
import { flag, id, operation } from "./operation";

const ofSource = { sourceId: id };
const replace = flag.default(false);

async function sourceToChange(sourceId: string, member: Member): Promise<Source> {
  const source = await requireSource(sourceId);
  if (needsAdmin(source.kind)) admit(member, "admin");
  return source;
}

async function statusOf(source: Source): Promise<SourceStatus> {
  const { folder: _folder, ...shown } = source;
  const { name } = await requireCollection(source.collectionId);
  return { ...shown, collection: name, documents: await countSourceDocuments(source), syncs: await syncsOf(source.id) };
}

export const list = operation("read", { collectionId: id.optional() }, async ({ collectionId }) =>
  Promise.all((await listSources(collectionId)).map(statusOf)),
);

export const status = operation("read", ofSource, async ({ sourceId }) => statusOf(await requireSource(sourceId)));

const connectShape = {
  ...sourceAddressShape,
  ...sourceOptionsShape,
  /** By id, or by a name, which is made if need be. */
  collectionId: id.optional(),
  collection: z.string().default("default"),
  replace,
  /** Replace the options of a source that is already connected. */
  change: flag.default(false),
  /** Off for a command, which carries out the first sync itself. */
  sync: flag.default(true),
};

export const connect = operation("write", connectShape, async (input, member) => {
  const { collectionId, collection, replace, change, sync, ...fields } = input;
  const kind = fields.kind === "auto" ? kindOfAddress(fields.address, fields.branch) : fields.kind;
  if (needsAdmin(kind) && member.role !== "admin")
    throw new Problem(
      "forbidden",
      "Only an admin can connect a repository or a folder, which the server itself reads.",
    );
  const remember = await checkSource({ ...fields, kind }, change);
  const target = await (collectionId ? requireCollection(collectionId) : ensureCollection(collection));
  const source = await remember(target.id);
  await cancelSync(source.id);
  return { id: source.id, runId: sync ? await queueSync(source.id, { author: member.name, replace }) : null };
});

/** Takes every option, and syncs with them. */
export const update = operation("write", { ...ofSource, ...sourceOptionsShape }, async (input, member) => {
  const { sourceId, ...options } = input;
  const { kind } = await sourceToChange(sourceId, member);
  await updateSource(sourceId, { ...options, branch: kind === "git" ? options.branch : "" });
  await cancelSync(sourceId);
  return { runId: await queueSync(sourceId, { author: member.name }) };
});

export const sync = operation("write", { ...ofSource, replace }, async (input, { name }) => ({
  runId: await queueSync(input.sourceId, { author: name, replace: input.replace }),
}));

export const stop = operation("write", ofSource, ({ sourceId }) => cancelSync(sourceId));

export const disconnect = operation(
  "write",
  { ...ofSource, removeDocuments: flag.default(false) },
  async ({ sourceId, removeDocuments }, member) => ({
    removed: await disconnectSource(await sourceToChange(sourceId, member), removeDocuments),
  }),
);
