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

export const isBorneOut = (verdict: Verdict): verdict is "supported" | "quoted" =>
  verdict === "supported" || verdict === "quoted";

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
  /** The words that the verdict turns on, as the sentence and its source have them. */
  atIssue: z.object({ said: z.array(z.string()), source: z.array(z.string()) }).optional(),
  /** Worth knowing, but no reason to stop a reviewer. */
  notes: z.array(z.string()).optional(),
  /** Set on a section's first sentence if the heading above it claims what the section's sources do not. */
  heading: z.string().optional(),
  /** A language model's reason for finding the flags false. */
  cleared: z.string().optional(),
  /** A hash of what was judged. A cleared flag stays cleared for as long as this stays the same. */
  judged: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

const LONGEST_QUOTATION = 300;

/** Words of a sentence or a source, as a reason shows them. */
export function inQuotes(...texts: string[]): string {
  const shown = texts.map((text) => {
    const bare = text.trim().replace(/[.,:;。，：]$/, "");
    return `“${bare.length > LONGEST_QUOTATION ? `${bare.slice(0, LONGEST_QUOTATION).toWellFormed()}…` : bare}”`;
  });
  return new Intl.ListFormat("en").format(shown);
}

/** A reason for a person to look at a sentence before it is signed. */
export type Flag = {
  kind: Exclude<Verdict, "supported" | "quoted"> | "conflict" | "scope" | "heading";
  reason: string;
};

export function flagsOf(finding: Finding | undefined): Flag[] {
  if (!finding) return [{ kind: "unchecked", reason: "It has not been checked yet." }];
  const { verdict, reason, lostScope, others, heading, cleared } = finding;
  if (cleared) return [];
  const conflict = others.find(({ kind }) => kind === "conflict");
  const flags: Flag[] = isBorneOut(verdict) ? [] : [{ kind: verdict, reason }];
  if (conflict) flags.push({ kind: "conflict", reason: `“${conflict.title}” says otherwise: “${conflict.quote}”` });
  if (lostScope !== null) flags.push({ kind: "scope", reason: lostScope });
  if (heading) flags.push({ kind: "heading", reason: heading });
  return flags;
}

export const isFlagged = (finding: Finding | undefined): boolean => flagsOf(finding).length > 0;
