import type { StoredEvent } from "#lib/domain/run/events";
import { plural } from "#lib/domain/text/plural";

function describe(event: StoredEvent): string | null {
  switch (event.type) {
    case "personas.chosen":
      return `Personas: ${event.personas.map(({ name }) => name).join("; ")}`;
    case "question.asked":
      return `Asking: ${event.question.text}`;
    case "outline.settled":
      return `Outline: ${event.outline.map(({ heading }) => heading).join("; ")}`;
    case "section.written":
      return `Wrote “${event.sections[0]?.heading}”${event.heldBack.length ? `, ${plural(event.heldBack.length, "sentence")} held back` : ""}`;
    case "article.published":
      return "Checking each sentence";
    default:
      return null;
  }
}

/** A line on standard error for the events that a person would want to hear of. */
export function tellProgress(event: StoredEvent): void {
  const lines = [describe(event), ...(event.warnings ?? []).map((warning) => `Warning: ${warning}`)];
  // Sources and models wrote these words, and must not be able to steer the terminal.
  for (const line of lines) if (line) console.error(line.replace(/\p{Cc}/gu, " "));
}
