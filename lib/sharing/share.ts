import { z } from "zod";
import { findRevision } from "#db/articles/revisions";
import { saveShare } from "#db/articles/shares";
import { newSecret } from "#lib/accounts/secret";
import { Problem, parseInput } from "#lib/domain/problem";

const choiceSchema = z.object({
  /** Null: whichever revision was signed last. */
  revision: z.int().positive().nullable(),
  showQuotes: z.boolean(),
  showResearch: z.boolean(),
});

/** Gives the token of a new public link, `/s/TOKEN`. */
export async function shareArticle(
  articleId: string,
  input: z.input<typeof choiceSchema>,
  sharedBy: string,
): Promise<string> {
  const choice = parseInput(choiceSchema, input);
  if (!(await findRevision(articleId, choice.revision ?? 1))) {
    throw new Problem("not-found", "That article or revision does not exist. Reload the page.");
  }
  const token = newSecret();
  await saveShare({ token, articleId, ...choice, sharedBy, createdAt: Date.now() });
  return token;
}
