import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { LiveRun } from "#components/run/live-run";
import { listCollections } from "#db/library/collections";
import { readEvents } from "#db/runs/events";
import { loadResearch } from "#db/runs/research";
import { findRun, runsOfArticle } from "#db/runs/runs";
import { can } from "#lib/domain/accounts/access";
import type { Brief } from "#lib/domain/run/brief";
import { viewOf } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { askingFor } from "../asking";
import { CostLine } from "./calls/cost-line";

type Props = { params: Promise<{ id: string }> };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: (await findRun((await params).id))?.brief.topic };
}

async function sourceNames({ collectionIds, wikipedia, web }: Brief): Promise<string> {
  const names = (await listCollections()).filter(({ id }) => collectionIds.includes(id)).map(({ name }) => name);
  return [...names, wikipedia && "Wikipedia", web && "the web"].filter(Boolean).join(", ") || "A deleted collection";
}

export default async function RunPage({ params }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const run = (await findRun((await params).id)) ?? notFound();
  const { id, articleId, brief, task } = run;
  if (task.kind === "disagreements") redirect(`/library/${task.collectionId}/disagreements`);
  if (task.kind === "gaps") redirect(`/gaps/${task.collectionId}`);
  if (task.kind === "import") redirect(`/articles/${articleId}/research`);
  if (task.kind === "verify") redirect(`/verify/jobs/${id}`);
  if (task.kind === "page") redirect(`/verify/pages/${articleId}`);
  if (task.kind === "sync" || task.kind === "train") redirect("/library");
  if (task.kind === "answer") redirect(`/runs/${run.id}/calls`);
  if (task.kind !== "article") redirect(`/runs/${(await runsOfArticle(articleId))[0]?.id}`);

  const view = viewOf(await readEvents(id));
  const panel = view.personas?.length ?? brief.perspectives + 1;
  const summary = (
    <>
      <bdi>{await sourceNames(brief)}</bdi> · {plural(panel, "perspective")} × {plural(brief.turns, "turn")} ·{" "}
      {brief.writer === "quoting" ? (
        "Quoting writer, no model calls"
      ) : (
        <CostLine run={run} canWrite={can(member, "write")} />
      )}
    </>
  );
  const actions = {
    cancel: act("runs.cancel", { runId: id }),
    resume: act("runs.resume", { runId: id }),
    approvePersonas: act("runs.approvePersonas", { runId: id }, "personas"),
    approveOutline: act("runs.approveOutline", { runId: id }, "outline"),
  };
  return (
    <LiveRun
      key={id}
      run={run}
      rendered={view}
      summary={summary}
      asking={await askingFor(articleId, await loadResearch(articleId))}
      actions={can(member, "write") ? actions : null}
    />
  );
}
