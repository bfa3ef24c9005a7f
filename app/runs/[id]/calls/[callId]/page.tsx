import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { CallDetail } from "#components/cost/call-detail";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Page, PageHeader } from "#components/ui/layout/page";
import { listCalls, loadCall } from "#db/runs/calls";
import { JOBS } from "#lib/domain/models/call";

export const metadata: Metadata = { title: "Model call" };

export default async function CallPage({
  params,
}: {
  params: Promise<{ id: string; callId: string }>;
}): Promise<ReactNode> {
  await requireAccess("read");
  const { id, callId } = await params;
  const call = (await loadCall(id, Number(callId))) ?? notFound();
  const calls = await listCalls([id]);
  const place = calls.findIndex((other) => other.id === call.id);
  const [previous, next] = [calls[place - 1], calls[place + 1]];
  const base = `/runs/${id}/calls`;

  return (
    <Page>
      {call.status === "sent" && <AutoRefresh />}
      <PageHeader
        title={JOBS[call.job].title}
        description={`Call ${place + 1} of ${calls.length}, at the step ${call.step}`}
        actions={
          <>
            {previous && <ButtonLink href={`${base}/${previous.id}`}>Previous</ButtonLink>}
            {next && <ButtonLink href={`${base}/${next.id}`}>Next</ButtonLink>}
            <ButtonLink href={base}>All calls</ButtonLink>
          </>
        }
      />
      <CallDetail call={call} />
    </Page>
  );
}
