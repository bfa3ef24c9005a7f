import PQueue from "p-queue";
import { saveAnswer } from "#db/answers/answers";
import { askedQuestions } from "#db/answers/asked-questions";
import { answerQuestion } from "#lib/ask/answer-question";
import { type GapsTask, isDue, listOf } from "#lib/domain/gaps/due";
import { isProblem } from "#lib/domain/problem";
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

  const queue = new PQueue({ concurrency: QUESTIONS_AT_ONCE });
  const failures: unknown[] = [];
  // A question that the model cannot reply to must not keep the rest from their turn, after every Resume again.
  const mustStop = () => failures.length > MOST_BAD_REPLIES || failures.some((error) => !isProblem(error, "bad-reply"));
  for (const question of asked.filter((one) => isDue(one, task.questions, run.createdAt))) {
    const check = () =>
      steps.step(`question/${question.key}`, async (step) => {
        const answer = await answerQuestion(expert, { ...step, showText() {} }, question.text);
        signal.throwIfAborted();
        await saveAnswer({ collectionId, author: null, answer, before: question });
        return { type: "question.checked", answered: answer.answered };
      });
    // After a failure, those under way finish, so that their calls are not wasted.
    void queue.add(async () => mustStop() || (await check().catch((error) => failures.push(error))));
  }
  await queue.onIdle();
  if (failures.length) throw failures.find((error) => !isProblem(error, "bad-reply")) ?? failures[0];
}
