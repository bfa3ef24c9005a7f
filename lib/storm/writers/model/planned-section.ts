import { z } from "zod";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { Outline, PlannedSection } from "#lib/domain/run/outline";
import { defused } from "./fence";
import { boundedText, distinct, listOf, tidy, unusable } from "./reply";

const MOST_SUBHEADINGS = 4;

export const HEADING_RULE =
  '"heading" names its subject in the words that a reader would search for, such as "Refunds for annual plans", and never "Overview", "Details" or "Other". It is short, has no number, claims nothing, names one part of the topic instead of restating it, and differs from every other heading and subheading.';

export const headingsSchema = z.object({
  heading: boundedText(120),
  scope: boundedText(300),
  subheadings: listOf(boundedText(120), 0, MOST_SUBHEADINGS),
});

const unnumbered = (heading: string) => heading.replace(/^\s*(?:#+\s|\d{1,2}[.)]\s)/, "").replaceAll("**", "");

/** Makes an outline of what a model proposed. Sections with one heading become one. */
export function outlineOf(proposed: PlannedSection[]): Outline {
  const sections = new Map<string, PlannedSection>();
  for (const section of proposed) {
    const [heading] = distinct([unnumbered(section.heading)], BRIEF_LIMITS.topic);
    if (!heading) continue;
    const key = heading.toLowerCase();
    const subheadings = distinct(section.subheadings.map(unnumbered), BRIEF_LIMITS.topic)
      .filter((subheading) => subheading.toLowerCase() !== key)
      .slice(0, MOST_SUBHEADINGS);
    const same = sections.get(key) ?? { heading, scope: tidy(section.scope, 500), subheadings, factIds: [] };
    sections.set(key, { ...same, factIds: [...new Set([...same.factIds, ...section.factIds])] });
  }
  if (sections.size === 0) throw unusable("It held no section.");
  return [...sections.values()].slice(0, BRIEF_LIMITS.ownSections);
}

export function outlineLine({ heading, scope }: PlannedSection): string {
  return defused(`- ${heading}${scope && `: ${scope}`}`);
}
