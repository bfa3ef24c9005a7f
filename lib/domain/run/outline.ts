import { z } from "zod";
import { BRIEF_LIMITS } from "./brief";

const heading = z.string().trim().min(1, "A section needs a heading").max(BRIEF_LIMITS.topic);

export const plannedSectionSchema = z.object({
  heading,
  /** What belongs in it. With the heading, this is the query that finds its facts. */
  scope: z.string().max(BRIEF_LIMITS.note),
  subheadings: z.array(heading).max(BRIEF_LIMITS.ownSections),
  /** The facts whose home it is. Empty in a draft, and in a section that a person has just added. */
  factIds: z.array(z.string()),
});
export type PlannedSection = z.infer<typeof plannedSectionSchema>;

export const outlineSchema = z.array(plannedSectionSchema).max(BRIEF_LIMITS.ownSections);
export type Outline = z.infer<typeof outlineSchema>;
