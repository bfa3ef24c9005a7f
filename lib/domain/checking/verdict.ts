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

/** A reason for a person to look at a sentence before it is signed. */
export type Flag = { kind: Exclude<Verdict, "supported" | "quoted"> | "conflict" | "scope"; reason: string };

export function flagsOf(finding: Finding | undefined): Flag[] {
  if (!finding) return [{ kind: "unchecked", reason: "It has not been checked yet." }];
  const { verdict, reason, lostScope, others } = finding;
  const conflict = others.find(({ kind }) => kind === "conflict");
  const flags: Flag[] = verdict === "supported" || verdict === "quoted" ? [] : [{ kind: verdict, reason }];
  if (conflict) flags.push({ kind: "conflict", reason: `“${conflict.title}” says otherwise: “${conflict.quote}”` });
  if (lostScope !== null) flags.push({ kind: "scope", reason: lostScope });
  return flags;
}

export const isFlagged = (finding: Finding | undefined): boolean => flagsOf(finding).length > 0;
