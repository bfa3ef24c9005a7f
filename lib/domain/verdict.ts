import { z } from "zod";

/** Worst first. */
export const VERDICTS = [
  "contradicted",
  "unsupported",
  "uncited",
  "partial",
  "unchecked",
  "supported",
  "quoted",
] as const;
export const verdictSchema = z.enum(VERDICTS);
export type Verdict = z.infer<typeof verdictSchema>;

/** Another passage of the library that bears on a sentence. */
export const otherPassageSchema = z.object({
  kind: z.enum(["conflict", "exception", "related"]),
  passageId: z.string(),
  title: z.string(),
  documentId: z.string(),
  quote: z.string(),
  start: z.int(),
  end: z.int(),
});
export type OtherPassage = z.infer<typeof otherPassageSchema>;

export const findingSchema = z.object({
  verdict: verdictSchema,
  /** From 0 to 1: how well the evidence supports the sentence. */
  score: z.number(),
  reason: z.string(),
  /** Set when the sentence drops its fact's scope; says which. */
  lostScope: z.string().nullable(),
  /** Conflicts and exceptions first. */
  others: z.array(otherPassageSchema),
});
export type Finding = z.infer<typeof findingSchema>;

/** Whether a reviewer must look at the sentence before signing. */
export function isFlagged(finding: Finding | undefined): boolean {
  if (!finding) return true;
  const sound = finding.verdict === "supported" || finding.verdict === "quoted";
  return !sound || finding.lostScope !== null || finding.others.some(({ kind }) => kind === "conflict");
}
