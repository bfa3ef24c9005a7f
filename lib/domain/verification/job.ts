import type { RunStatus } from "#lib/domain/run/run";

export const JOB_LIMITS = { pages: 5000, bytes: 250 * 1024 * 1024, name: 1000 } as const;

/** A run that verifies pages, one step a page. */
export type Verification = {
  id: string;
  title: string;
  author: string;
  createdAt: number;
  status: RunStatus;
  /** What it is busy with, or else how it ended. */
  message: string | null;
  total: number;
  finished: number;
};

export const pageStep = (position: number): string => `page/${position}`;

export const jobHref = (id: string): string => `/verify/jobs/${id}`;

/** Named after its first line, so that pasting a corrected page continues its review. */
export function pastedName(text: string): string {
  const line = /\p{L}.*/u.exec(text)?.[0] ?? "";
  const words = line.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,30}/gu) ?? ["page"];
  return `${words.slice(0, 8).join("-")}.md`;
}
