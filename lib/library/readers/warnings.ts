const NAMES_SHOWN = 8;

/** What a reader could not take from a file. Each cause is said once, with the names of what it befell. */
export class Warnings {
  private readonly causes = new Map<string, Set<string>>();

  add(cause: string, name?: string): void {
    const names = this.causes.get(cause) ?? new Set();
    if (name) names.add(name.replace(/\s+/g, " ").trim().slice(0, 120));
    this.causes.set(cause, names);
  }

  list(): string[] {
    return [...this.causes].map(([cause, names]) => {
      const more = names.size > NAMES_SHOWN ? ` and ${names.size - NAMES_SHOWN} more` : "";
      return names.size ? `${cause}: ${[...names].slice(0, NAMES_SHOWN).join(", ")}${more}.` : `${cause}.`;
    });
  }
}

/** The causes that several formats share. */
export const LEFT_OUT = {
  hidden: "Hidden content was left out",
  struck: "Struck-out text was left out",
  embedded: "Embedded content was not read",
  generated: "What the site's build generates was not read",
  unfilled: "Placeholders have no value in the file, and stay as written",
} as const;
