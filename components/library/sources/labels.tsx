import type { ConnectionKind, Schedule } from "#lib/domain/library/source";

export const KIND_NAMES: Record<ConnectionKind, string> = { git: "Git repository", folder: "Folder", sitemap: "Site" };

export const SCHEDULE_LABELS: Record<Schedule, string> = {
  never: "By hand only",
  "15m": "Every 15 minutes",
  hour: "Every hour",
  day: "Every day",
  week: "Every week",
};
