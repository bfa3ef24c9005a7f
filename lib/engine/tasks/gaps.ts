import { saveAnswer } from "#db/answers/answers";
import { askedQuestions } from "#db/answers/asked-questions";
import { answerQuestion } from "#lib/ask/answer-question";
import { type GapsTask, isDue, listOf } from "#lib/domain/gaps/due";
import type { AskedQuestion } from "#lib/domain/gaps/question";
import { isProblem, type Problem } from "#lib/domain/problem";
import { inFlight } from "#lib/processes/in-flight";
import { embedPending } from "#lib/search/embed-pending";
import { answererFor } from "../ask";
import type { Job } from "../steps";

const QUESTIONS_AT_ONCE = 4;
const MOST_BAD_REPLIES = 10;

/** A step a question, the most asked first. */
export async function answerQuestions({ run, signal, steps }: Job, task: GapsTask): Promise<void> {
  const { collectionId } = task;
  // A page that is not embedded yet would be missed, and its questions taken for gaps.
  await embedPending({ signal, collectionIds: [collectionId] });
  const expert = await answererFor(run, signal);
  const asked = await askedQuestions(collectionId, listOf(task));

  const check = (question: AskedQuestion) =>
    steps.step(`question/${question.key}`, async (step) => {
      const answer = await answerQuestion(expert, { ...step, showText() {} }, question.text);
      signal.throwIfAborted();
      await saveAnswer({ collectionId, author: null, answer, before: question });
      return { type: "question.checked", answered: answer.answered };
    });
  // A question that the model cannot reply to must not keep the rest from their turn, after every Resume again.
  const badReplies: Problem[] = [];
  function putOff(error: unknown): void {
    if (!isProblem(error, "bad-reply") || badReplies.push(error) > MOST_BAD_REPLIES) throw error;
  }

  const due = asked.filter((one) => isDue(one, task.questions, run.createdAt));
  await Array.fromAsync(inFlight(due, (question) => check(question).catch(putOff), QUESTIONS_AT_ONCE));
  if (badReplies[0]) throw badReplies[0];
}
