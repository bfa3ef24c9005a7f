import { deleteAnswer, findAnswer, rejectAnswer } from "#db/answers/answers";
import { Problem } from "#lib/domain/problem";
import { addSample, SAMPLE_COLLECTION, SAMPLE_QUESTION } from "#lib/library/sample";
import { embedPending } from "#lib/search/embed-pending";
import { question } from "./ask";
import { id, operation } from "./operation";

/** Gives the answer's id. Always with the quoting writer: one click must not spend money. */
export const trySample = operation("write", {}, async (_, member) => {
  await embedPending({ collectionIds: [await addSample()] });
  return (await question(member, { question: SAMPLE_QUESTION, collection: SAMPLE_COLLECTION })).id;
});

export const remove = operation("write", { answerId: id }, ({ answerId }) => deleteAnswer(answerId));

export const reject = operation("review", { answerId: id }, async ({ answerId }) => {
  const answer = await findAnswer(answerId);
  if (!answer) throw new Problem("not-found", "This answer has been deleted.");
  await rejectAnswer(answer);
});
