import type { Run } from "./run";

type Kind = Run["task"]["kind"];

/** `person`: someone is waiting for it, as for a question or a save. `bulk` gives way to the other two. */
export const URGENCIES = ["person", "article", "bulk"] as const;
export type Urgency = (typeof URGENCIES)[number];

export const BULK_KINDS: Kind[] = ["sync", "verify", "gaps", "disagreements", "train"];

export function urgencyOf({ task: { kind } }: Run): Urgency {
  if (kind === "article") return "article";
  return BULK_KINDS.includes(kind) ? "bulk" : "person";
}
