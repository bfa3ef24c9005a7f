import type { core, ZodType } from "zod";
import { inPlainWords } from "./plain-words";

const CODES = [
  "invalid", // wrong usage or bad input
  "not-found",
  "conflict",
  "too-large",
  "busy",
  "unauthenticated",
  "forbidden",
  "unreadable", // a file or page that cannot be read
  "unavailable", // a model, a search service or the disk failed; a run pauses and can be resumed
  "bad-reply", // a model's reply was unusable even after its re-ask
] as const;

export type ProblemCode = (typeof CODES)[number];

/** An expected failure, whose message says what happened and what to do next, and is safe to show. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly code: ProblemCode;

  constructor(code: ProblemCode, message: string, options?: ErrorOptions) {
    super(inPlainWords(message), options);
    this.code = code;
  }
}

/** Next.js loads a module several times in one process, so `instanceof Problem` cannot be trusted. */
export function isProblem(error: unknown, code?: ProblemCode): error is Problem {
  return error instanceof Error && error.name === "Problem" && (!code || (error as Problem).code === code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const UNITS: Record<string, string> = { string: " characters", array: " entries" };
const KINDS: Record<string, string> = {
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
};

/** For a rule that has no message of its own, in place of the validator's. */
function plainCause(issue: core.$ZodRawIssue): string {
  const unit = UNITS[String(issue.origin)] ?? "";
  const count = (value: number | bigint) => `${value.toLocaleString("en", { maximumFractionDigits: 9 })}${unit}`;
  if (issue.code === "too_big")
    return `Use ${issue.inclusive === false ? "less than" : "at most"} ${count(issue.maximum)}`;
  if (issue.code === "too_small" && (!unit || issue.minimum > 1))
    return `Use ${issue.inclusive === false ? "more than" : "at least"} ${count(issue.minimum)}`;
  if (issue.code === "too_small" || issue.input === undefined) return "This must be filled in";
  if (issue.code === "invalid_value") return `Use one of ${issue.values.join(", ")}`;
  if (issue.code === "unrecognized_keys") return `There is no field named ${issue.keys.join(" or ")}`;
  if (issue.code === "invalid_type")
    return `Use ${KINDS[issue.expected] ?? (issue.expected === "string" ? "text" : "a JSON object with named fields")}`;
  if (issue.code === "invalid_format" && issue.format === "email") return "Use an address such as name@example.com";
  if (issue.code === "invalid_format" && issue.format === "url") return "Use an address such as https://example.com";
  return "This value cannot be used";
}

/** "Section 2, its subheadings, entry 1". The label "" names an entry of a list that is the whole input. */
function placeOf(path: PropertyKey[], labels: Record<string, string>): string {
  const parts = path.map((key, at) => {
    if (typeof key !== "number") return labels[String(key)] ?? String(key);
    return `${(at === 0 && labels[""]) || "entry"} ${key + 1}`;
  });
  return parts.filter(Boolean).join(", ");
}

/** Parses outside input, and names the field at fault: by its entry in `labels`, where a form calls it otherwise. */
export function parseInput<T>(schema: ZodType<T>, input: unknown, labels: Record<string, string> = {}): T {
  const parsed = schema.safeParse(input, { error: plainCause });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) =>
    [placeOf(path, labels), message.replace(/(?<![.?!])$/, ".")].filter(Boolean).join(": "),
  );
  throw new Problem("invalid", [...new Set(causes)].join(" "));
}

/** What a server action returns. A thrown error would reach the browser without its message. */
export type Outcome<T = void> = { ok: true; value: T } | { ok: false; code: ProblemCode; message: string };
