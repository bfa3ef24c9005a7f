import type { AddResult } from "#lib/domain/library/library";

/** What the person who added or synced files should know, on standard error. */
export function tellResults(results: AddResult[]): void {
  for (const { origin, status, message } of results) {
    // A file's name comes from the source, and must not steer the terminal.
    const tell = (text: string) => console.error(`${origin}: ${text}`.replace(/\p{Cc}/gu, " "));
    if (status === "conflict") tell(`${message} Pass --replace to make this its new version.`);
    else if (status === "gone") tell("Retired, since it is no longer there.");
    else if (message) tell(message);
  }
}
