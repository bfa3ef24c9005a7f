import { z } from "zod";
import { loadArticle } from "#db/articles/articles";
import { loadReview } from "#db/articles/reviews";
import { saveRevision } from "#db/articles/revisions";
import type { Member } from "#lib/domain/accounts/access";
import { type Article, evidenceOf, type RevisionContent } from "#lib/domain/article/article";
import { claimsOf, type Sentence, withUniqueIds } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import { findSentence, reworded, sourceWords, withHeldBack, withReplaced, withRestored } from "#lib/domain/review/mend";
import { REVIEW_LIMITS } from "#lib/domain/review/review";
import { queueTask } from "#lib/engine/queue";
import { addComment, loadReviewed, type Reviewed } from "#lib/review/reviews";
import { id, ofArticle, operation } from "./operation";

const wording = z.object({
  sentenceId: z.string(),
  /** Null asks for the source's own words. */
  text: z.string().max(REVIEW_LIMITS.wording, `New wording may have ${REVIEW_LIMITS.wording} characters`).nullable(),
});

function sentencesFor(article: Reviewed, { sentenceId, text }: z.infer<typeof wording>): Sentence[] {
  const placed = findSentence(article, sentenceId);
  if (text !== null) return reworded(placed, text);
  const evidence = "research" in article ? evidenceOf(article.research) : new Map(Object.entries(article.evidence));
  const words = sourceWords(
    placed,
    placed.sentence.factIds.flatMap((factId) => evidence.get(factId) ?? []),
  );
  if (words) return words;
  throw new Problem("invalid", "The source has no other words that could stand in this place. Reword it instead.");
}

/** Saves the next revision, and gives the id of the first sentence that is new in it, if any. */
async function save(article: Article, member: Member, content: RevisionContent, note: string): Promise<string | null> {
  await saveRevision({ articleId: article.id, after: article.number, content, author: member.name, note });
  await queueTask(article.id, { kind: "check" }, { author: member.name });
  const before = new Set(claimsOf(article.sections).map(({ sentence }) => sentence.id));
  return (
    claimsOf(withUniqueIds(content.sections)).find(({ sentence }) => !before.has(sentence.id))?.sentence.id ?? null
  );
}

export const reword = operation("write", { ...ofArticle, wording }, async ({ articleId, wording }, member) => {
  const article = await loadArticle(articleId);
  const content = withReplaced(article, wording.sentenceId, sentencesFor(article, wording));
  return save(article, member, content, wording.text === null ? "Used the source's words" : "Reworded a sentence");
});

/** What `reword` is to someone who may not edit, and to everyone on a verified page. */
export const suggestWording = operation("review", { ...ofArticle, wording }, async ({ articleId, wording }, member) => {
  const suggestion = sentencesFor(await loadReviewed(articleId), wording);
  const text = wording.text === null ? "Use the source's words." : "";
  await addComment({ articleId, sentenceId: wording.sentenceId, text, suggestion }, member);
});

export const applySuggestion = operation(
  "write",
  { ...ofArticle, commentId: id },
  async ({ articleId, commentId }, member) => {
    const article = await loadArticle(articleId);
    const comment = (await loadReview(articleId)).comments.find(({ id }) => id === commentId);
    if (!comment?.suggestion) throw new Problem("not-found", "There is no such suggestion.");
    findSentence(article, comment.sentenceId);
    const content = withReplaced(article, comment.sentenceId, comment.suggestion);
    return save(article, member, content, `Applied wording suggested by ${comment.name}`);
  },
);

export const holdBack = operation(
  "write",
  { ...ofArticle, sentenceId: id },
  async ({ articleId, sentenceId }, member) => {
    const article = await loadArticle(articleId);
    const content = withHeldBack(article, findSentence(article, sentenceId), `Taken out by ${member.name}.`);
    return save(article, member, content, "Took a sentence out");
  },
);

/** The sentence is named by its text as well as its place, so that a second click cannot restore its neighbour. */
export const restore = operation("write", { ...ofArticle, index: z.int(), text: z.string() }, async (input, member) => {
  const { articleId, index, text } = input;
  const article = await loadArticle(articleId);
  const held = article.heldBack[index];
  if (!held || held.text !== text) throw new Problem("conflict", "That sentence is no longer held back.");
  const evidence = evidenceOf(article.research);
  const factIds = held.factIds.filter((factId) => evidence.has(factId));
  return save(article, member, withRestored(article, held, factIds), "Restored a held-back sentence");
});
