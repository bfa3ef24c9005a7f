import type { Brief } from "#lib/domain/run/brief";
import { BRIEF_LABELS } from "#lib/domain/run/brief-form";

/** What the form's groups of fields are given: the brief it opened with, and the brief as typed so far. */
export type BriefState = { initial: Brief; brief: Brief };

export const field = (name: keyof Brief): { name: string; label: string } => ({ name, label: BRIEF_LABELS[name] });
