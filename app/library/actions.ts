"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { withAccess } from "#app/access";
import { ensureCollection, findCollection, requireCollection, updateCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import { ADD_STATUSES, type AddResult, type FolderComparison } from "#lib/domain/library/library";
import { type Outcome, Problem, parseInput } from "#lib/domain/problem";
import { goneFrom } from "#lib/library/add-entries";
import { uploadedFolder } from "#lib/library/add-upload";
import { addUrl } from "#lib/library/add-url";
import { deleteCollection, removeDocuments } from "#lib/library/remove";
import { addSample } from "#lib/library/sample";

const field = (form: FormData, name: string) => String(form.get(name) ?? "");

export async function createCollectionAction(form: FormData): Promise<Outcome> {
  return withAccess("write", async () => {
    const taken = await findCollection(field(form, "name"));
    if (taken) throw new Problem("conflict", `There is a collection named “${taken.name}” already.`);
    redirect(`/library/${(await ensureCollection(field(form, "name"))).id}`);
  });
}

export async function addSampleAction(): Promise<Outcome> {
  return withAccess("write", async () => redirect(`/library/${await addSample()}`));
}

export async function updateCollectionAction(id: string, form: FormData): Promise<Outcome> {
  return withAccess("write", async () => {
    await requireCollection(id);
    await updateCollection(id, { name: field(form, "name"), baseUrl: field(form, "baseUrl") });
  });
}

export async function deleteCollectionAction(id: string): Promise<Outcome> {
  return withAccess("admin", async () => {
    await deleteCollection(id);
    redirect("/library");
  });
}

export async function addUrlAction(id: string, form: FormData): Promise<Outcome<AddResult[]>> {
  return withAccess("write", async () => {
    const address = parseInput(
      z.url("Give a whole address, such as https://example.com/help.").max(2000),
      field(form, "url").trim(),
    );
    const results = await addUrl(address, { collectionId: (await requireCollection(id)).id });
    const refused = results.find(({ status }) => status === "refused");
    if (refused) throw new Problem("unreadable", refused.message ?? "");
    return results;
  });
}

export async function compareFolderAction(
  id: string,
  name: string,
  found: AddResult[],
): Promise<Outcome<FolderComparison>> {
  return withAccess("write", async () => {
    const results = parseInput(z.array(z.object({ origin: z.string(), status: z.enum(ADD_STATUSES) })), found);
    const [folder, holdings] = [uploadedFolder(name), await holdingsOf(id)];
    const origins = new Set(results.map(({ origin }) => origin));
    return {
      known: holdings.some((held) => held.folder === folder || origins.has(held.file ?? held.origin)),
      gone: goneFrom(folder, holdings, results, true).map((held) => ({
        id: held.id,
        origin: held.origin,
        elsewhere: held.folder !== folder,
      })),
    };
  });
}

export async function removeDocumentsAction(collectionId: string, ids: string[]): Promise<Outcome> {
  return withAccess("write", async () => {
    const wanted = new Set(parseInput(z.array(z.string()), ids));
    await removeDocuments((await holdingsOf(collectionId)).map(({ id }) => id).filter((id) => wanted.has(id)));
  });
}
