import type { ZodType } from "zod";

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
    super(message, options);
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

/** Parses outside input, and names the field at fault. */
export function parseInput<T>(schema: ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new Problem("invalid", causes.join("; "));
}

/** What a server action returns. A thrown error would reach the browser without its message. */
export type Outcome<T = void> = { ok: true; value: T } | { ok: false; code: ProblemCode; message: string };
