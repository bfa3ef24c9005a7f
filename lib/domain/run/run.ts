import { z } from "zod";
import { LOSSES } from "#lib/domain/search/expander";
import type { Brief } from "./brief";
import { BRIEF_LIMITS } from "./brief";

export const runStatusSchema = z.enum([
  "queued",
  "running",
  "waiting",
  "paused",
  "done",
  "no-evidence",
  "failed",
  "cancelled",
]);
export type RunStatus = z.infer<typeof runStatusSchema>;

/** Whether it goes on without a person. */
export const isUnderway = (status: RunStatus): boolean => status === "queued" || status === "running";

export function isFinal(status: RunStatus): boolean {
  return status === "done" || status === "no-evidence" || status === "failed" || status === "cancelled";
}

/** What a run does. Later work on an article is a small run of its own. */
export const taskSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("article") }),
  z.object({ kind: z.literal("question"), text: z.string().trim().min(1, "Type a question").max(BRIEF_LIMITS.note) }),
  /** Proposes a new text for `sections[index]` of a revision and its subsections; a person keeps or discards it. */
  z.object({
    kind: z.literal("rewrite"),
    revision: z.int(),
    index: z.int(),
    instruction: z.string().trim().max(BRIEF_LIMITS.note),
  }),
  z.object({ kind: z.literal("refresh") }),
  /** Fetches the web pages that the article cites again. */
  z.object({ kind: z.literal("refetch") }),
  z.object({ kind: z.literal("check") }),
  z.object({ kind: z.literal("import") }),
  /** Verifies pages. Each is then held by a `page` run, as an imported article is by its `import`. */
  z.object({ kind: z.literal("verify") }),
  z.object({ kind: z.literal("page") }),
  /** Looks for places where two documents of a collection disagree. */
  z.object({ kind: z.literal("disagreements"), collectionId: z.string() }),
  /** Holds the ledger of a language model's answer to one question. No worker carries it out. */
  z.object({ kind: z.literal("answer") }),
  /** Trains the query expander of the collection whose id stands in `articleId`. */
  z.object({ kind: z.literal("train"), loss: z.enum(LOSSES), background: z.boolean() }),
  /** Answers a collection's questions: those of one list, those never checked, or those that are open. */
  z.object({
    kind: z.literal("gaps"),
    collectionId: z.string(),
    questions: z.union([z.object({ listId: z.string() }), z.enum(["unchecked", "open"])]),
  }),
  /** Syncs the connected source whose id stands in `articleId`. */
  z.object({ kind: z.literal("sync"), replace: z.boolean() }),
]);
export type Task = z.infer<typeof taskSchema>;

export type Run = {
  id: string;
  /** Chosen when the first run is queued. The article itself exists once that run publishes it. */
  articleId: string;
  task: Task;
  brief: Brief;
  author: string;
  status: RunStatus;
  message: string | null;
  /** Counts claims by a worker. A write from an earlier attempt is refused. */
  attempt: number;
  createdAt: number;
};
