import { join } from "node:path";
import { packageFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { Problem } from "#lib/domain/problem";
import { addPaths } from "./add-paths";

export const SAMPLE_COLLECTION = "Larkspur handbook";

export const SAMPLE_TOPICS = [
  "What happens to your account when you cancel",
  "Backing up and restoring a database",
  "Keeping your account secure",
  "What happens when a payment fails",
];

export const SAMPLE_QUESTION = "Can I get a refund on an annual plan?";

/** Adds the sample handbook and gives its collection's id. Pages that a person has replaced since are left as they are. */
export async function addSample(): Promise<string> {
  const results = await addPaths([join(packageFolder(), "samples", "larkspur")], { collection: SAMPLE_COLLECTION });
  const refused = results.find(({ status }) => status === "refused");
  if (refused)
    throw new Problem("unreadable", `The sample's page ${refused.origin} could not be read. ${refused.message}`);
  return (await ensureCollection(SAMPLE_COLLECTION)).id;
}
