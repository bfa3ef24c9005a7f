import { parse, stringify } from "yaml";
import { z } from "zod";
import type { Statement } from "#lib/domain/checking/statement";
import { contentId } from "#lib/domain/ids";
import { messageOf, Problem, parseInput } from "#lib/domain/problem";
import { scopeKey, wordingKey } from "#lib/domain/review/stale";
import { type Evidence, scopeOf } from "#lib/domain/run/research";

/**
 * A dismissal holds for as long as this stays the same. It is made of the sentence with its lead-in, and of each
 * quote with its scope, in any order. Lines, markup, ids and verdicts are no part of it, so it is the same on every
 * machine. Two sources that disagree have a key without a statement.
 */
export function dismissalKey(evidence: Evidence[], statement?: Pick<Statement, "text" | "leadIn">): string {
  const quotes = evidence.map((one) => `${scopeKey(scopeOf(one))}\n${wordingKey(one.fact.quote)}`);
  const said = [statement?.leadIn ?? "", statement?.text ?? ""].map(wordingKey);
  return contentId(JSON.stringify([said, [...new Set(quotes)].sort()]));
}

/** Hidden, so that it is neither a source nor a page of the site. */
export const DISMISSALS_FILE = ".stormdesk-dismissed.yml";

const dismissalSchema = z.object({
  /** For the reader of a diff, as is `flag`. Only `key` is compared. */
  sentence: z.string(),
  flag: z.string().nullish(),
  reason: z.string().nullish(),
  key: z.string(),
});
export type Dismissal = z.infer<typeof dismissalSchema>;

/** By page, whose path starts from the file's own folder. */
export type Dismissals = Map<string, Dismissal[]>;

const HEADER = `# Flags that do not fail \`stormdesk verify\`. Each stays dismissed until its sentence or evidence changes.
# Say why under "reason", since comments are not kept. Delete an entry to bring its flag back.
`;

export function parseDismissals(text: string, name: string): Dismissals {
  try {
    // Every value is text, even a key of digits alone.
    const pages = parse(text, { schema: "failsafe" }) || {};
    return new Map(Object.entries(parseInput(z.record(z.string(), z.array(dismissalSchema)), pages)));
  } catch (error) {
    throw new Problem("invalid", `${name} is not a file of dismissals: ${messageOf(error).split("\n")[0]}`);
  }
}

/** Pages by name and no line numbers, so that a diff shows only what was dismissed or brought back. */
export function dismissalsText(dismissals: Dismissals): string {
  const pages = [...dismissals]
    .filter(([, entries]) => entries.length > 0)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([page, entries]) => {
      const ordered = entries.map(({ sentence, flag, reason, key }) => ({ sentence, flag, reason: reason ?? "", key }));
      return stringify(new Map([[page, ordered]]), { lineWidth: 0 });
    });
  return [HEADER, ...pages].join("\n");
}
