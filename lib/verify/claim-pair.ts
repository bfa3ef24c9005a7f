import { z } from "zod";

/** A claim that comes with its own evidence, as `check` takes it. */
export const claimPairSchema = z.object({
  id: z.union([z.string(), z.number()], "Use text or a number"),
  claim: z.string().max(5000),
  evidence: z.string().max(200_000),
});

export type ClaimPair = z.infer<typeof claimPairSchema>;
