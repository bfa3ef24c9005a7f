import type { Run } from "#lib/domain/run/run";
import type { AskedQuestion } from "./question";

export type GapsTask = Extract<Run["task"], { kind: "gaps" }>;

export const listOf = ({ questions }: GapsTask): string | undefined =>
  typeof questions === "string" ? undefined : questions.listId;

/** Whether a run that began at `since` still has to answer it. */
export function isDue(question: AskedQuestion, which: GapsTask["questions"], since: number): boolean {
  if (question.dismissed || question.firmlyAnswered || question.checkedAt >= since) return false;
  if (which === "unchecked") return question.status === "unchecked";
  return which !== "open" || question.status === "open" || question.outdated;
}
