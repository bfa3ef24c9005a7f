import { isProblem } from "#lib/domain/problem";
import type { DownloadOptions } from "#lib/models/local/download";
import { modelChooser, SURE } from "./models";

/**
 * Whether two texts deny each other, by the models alone: the rules take any other figure for a rival, even one that is
 * about something else. Null if the models cannot be had.
 */
export async function contradicts(one: string, other: string, options: DownloadOptions = {}): Promise<boolean | null> {
  try {
    const models = modelChooser(options)([one, other]);
    return (await models.contradicts(one, other)) >= SURE && (await models.contradicts(other, one)) >= SURE;
  } catch (error) {
    if (isProblem(error, "unavailable")) return null;
    throw error;
  }
}
