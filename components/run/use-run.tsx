"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import type { Scratch, StoredEvent } from "#lib/domain/run/events";
import { isFinal } from "#lib/domain/run/run";
import { type RunView, reduceRun } from "#lib/domain/run/run-view";

const RECONNECT_MS = 1500;

export type LiveState = { view: RunView; scratch: Scratch["steps"]; offline: boolean };

/** Follows a run from where the server's rendering of it stopped, and renders the page again when its status changes. */
export function useRun(runId: string, rendered: RunView): LiveState {
  const router = useRouter();
  const [view, setView] = useState(rendered);
  const [scratch, setScratch] = useState<Scratch["steps"]>({});
  const [offline, setOffline] = useState(false);
  if (rendered.seq > view.seq) setView(rendered);

  const lastSeq = useEffectEvent(() => view.seq);
  const ended = isFinal(view.status);
  useEffect(() => {
    if (ended) return;
    let source: EventSource | undefined;
    let retry: ReturnType<typeof setTimeout> | undefined;
    let failures = 0;

    function disconnect(): void {
      source?.close();
      clearTimeout(retry);
    }
    function connect(): void {
      disconnect();
      // A browser allows six connections to a site, so a few forgotten tabs would block every other page.
      if (document.hidden) return;
      source = new EventSource(`/api/runs/${runId}/events?after=${lastSeq()}`);
      source.onopen = () => {
        failures = 0;
        setOffline(false);
      };
      source.onmessage = ({ data }) => {
        const message: StoredEvent | Scratch = JSON.parse(data);
        if (message.type === "scratch") setScratch(message.steps);
        else setView((current) => reduceRun(current, message));
      };
      // EventSource gives up for good on a proxy's 502, which is just what a restart looks like.
      source.onerror = () => {
        disconnect();
        setOffline(++failures > 1);
        retry = setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      disconnect();
      document.removeEventListener("visibilitychange", connect);
    };
  }, [runId, ended]);

  const behind = view.status !== rendered.status && view.status;
  useEffect(() => {
    if (behind) router.refresh();
  }, [behind, router]);

  return { view, scratch: view.status === "running" ? scratch : {}, offline: offline && !ended };
}
