import { plural } from "#lib/domain/text/plural";
import type { StoredEvent } from "./events";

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

/** What a person who waits for a run would want to hear of this event: mostly nothing. */
export function progressOf(event: StoredEvent): string[] {
  const lines = [describe(event), ...(event.warnings ?? []).map((warning) => `Warning: ${warning}`)];
  // Sources and models wrote these words, and must not be able to steer a terminal.
  return lines.flatMap((line) => (line ? [line.replace(/\p{Cc}/gu, " ")] : []));
}
