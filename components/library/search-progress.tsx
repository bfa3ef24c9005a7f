import type { ReactNode } from "react";
import { AutoRefresh } from "../ui/auto-refresh";
import { Loading } from "../ui/loading";
import { Notice } from "../ui/notice";

/** Says how far search by meaning is, and keeps that up to date while a model downloads or passages are embedded. */
export function SearchProgress({ state, message }: { state: string; message: string | null }): ReactNode {
  if (!message) return null;
  if (state === "words-only") {
    return (
      <Notice tone="warn" className="mb-5">
        {message}
      </Notice>
    );
  }
  return (
    <div className="mb-5">
      <Loading>{message}</Loading>
      <AutoRefresh seconds={3} />
    </div>
  );
}
