import { z } from "zod";
import { listCollections } from "#db/library/collections";
import { readEvents } from "#db/runs/events";
import { createRun, loadRun, moveRun, runsOfArticle } from "#db/runs/runs";
import { Problem, parseInput } from "#lib/domain/problem";
import { BRIEF_LIMITS, type Brief, briefSchema } from "#lib/domain/run/brief";
import { type RunEvent, stepKeys } from "#lib/domain/run/events";
import { outlineSchema } from "#lib/domain/run/outline";
import { BASIC_FACT_WRITER, personaSchema } from "#lib/domain/run/research";
import { type Run, taskSchema } from "#lib/domain/run/run";
import { viewOf, waitingFor } from "#lib/domain/run/run-view";

export const MOST_QUEUED_RUNS = 200;

type Request = { author: string; requestKey?: string };

/** Refuses, before any work is done, a brief that could not be carried out. */
export async function acceptBrief(input: unknown): Promise<Brief> {
  const brief = parseInput(briefSchema, input);
  if (!brief.collectionIds.length && !brief.wikipedia && !brief.web)
    throw new Problem("invalid", "Choose at least one source.");
  const collections = await listCollections();
  if (brief.collectionIds.some((id) => !collections.some((collection) => collection.id === id))) {
    throw new Problem("not-found", "One of the chosen collections no longer exists.");
  }
  return brief;
}

export async function queueArticle(input: unknown, request: Request): Promise<Run> {
  return createRun({ ...request, task: { kind: "article" }, brief: await acceptBrief(input) }, MOST_QUEUED_RUNS);
}

/** Queues later work on an article, under the brief that it was written with. */
export async function queueTask(articleId: string, input: z.input<typeof taskSchema>, request: Request): Promise<Run> {
  const task = parseInput(taskSchema, input);
  const runs = await runsOfArticle(articleId);
  const [first] = runs;
  if (!first || first.task.kind === "page") throw new Problem("not-found", "This article has been deleted.");
  // A second click must not start a second update of the same sentences.
  const underway = runs.find((run) => run.task.kind === task.kind && ["queued", "running"].includes(run.status));
  if (underway && (task.kind === "refresh" || task.kind === "refetch")) return underway;
  if (task.kind !== "check") return createRun({ ...request, articleId, task, brief: first.brief }, MOST_QUEUED_RUNS);
  // A check reads the latest revision when it starts, so one in the queue serves for every save; and a save never fails for it.
  const waiting = runs.find((run) => run.task.kind === "check" && run.status === "queued");
  return waiting ?? createRun({ ...request, articleId, task, brief: first.brief });
}

export async function cancelRun(id: string): Promise<void> {
  if (!(await moveRun(id, ["queued", "running", "waiting", "paused"], "cancelled"))) {
    if ((await loadRun(id)).status !== "cancelled") throw new Problem("conflict", "This run has already ended.");
  }
}

export async function resumeRun(id: string): Promise<void> {
  if (!(await moveRun(id, ["paused", "failed"], "queued"))) {
    throw new Problem(
      "conflict",
      `Only a paused or failed run can be resumed, and this one is ${(await loadRun(id)).status}.`,
    );
  }
}

async function approve(id: string, stop: "personas" | "outline", event: RunEvent): Promise<void> {
  const events = await readEvents(id);
  const waiting = waitingFor(viewOf(events)) === stop;
  const returns = events.filter(({ type }) => type === `${stop}.returned`).length;
  const decision = { step: stepKeys.approval(stop, returns), event };
  if (!waiting || !(await moveRun(id, ["waiting"], "queued", decision))) {
    throw new Problem("conflict", `This run is not waiting at the ${stop}. Someone else may have approved first.`);
  }
}

/** Takes the personas other than the basic fact writer, who always stays first. */
export async function approvePersonas(id: string, input: unknown): Promise<void> {
  const drafts = parseInput(z.array(personaSchema.omit({ id: true })).max(BRIEF_LIMITS.perspectives), input, {
    "": "Persona",
    name: "its name",
    focus: "its focus",
  });
  const personas = [BASIC_FACT_WRITER, ...drafts.map((draft, index) => ({ ...draft, id: `p${index + 1}` }))];
  await approve(id, "personas", { type: "personas.approved", personas });
}

/** A section keeps the `factIds` that it was proposed with. One without any is researched first. */
export async function approveOutline(id: string, input: unknown): Promise<void> {
  const outline = parseInput(outlineSchema.min(1, "Keep at least one section"), input, {
    "": "Section",
    heading: "its heading",
    scope: "what belongs in it",
    subheadings: "its subheadings",
  });
  await approve(id, "outline", { type: "outline.approved", outline });
}
