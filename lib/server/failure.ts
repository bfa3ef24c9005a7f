import { DATABASE_BUSY, isBusy } from "#db/busy";
import { DISK_FULL, isDiskFull } from "#db/disk-space";
import { isProblem, type Problem, type ProblemCode } from "#lib/domain/problem";
import { log } from "#lib/processes/log";

export const HTTP_STATUS: Record<ProblemCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  unreadable: 422,
  busy: 429,
  "bad-reply": 502,
  unavailable: 503,
};

export type Failure = Pick<Problem, "code" | "message"> & { status: number };

/** What a caller may be told. An unexpected error can hold anything, so it goes to the log alone. */
export function failureOf(error: unknown): Failure {
  if (isProblem(error)) return { code: error.code, message: error.message, status: HTTP_STATUS[error.code] };
  if (isBusy(error)) return { code: "busy", message: DATABASE_BUSY, status: 503 };
  log.error({ err: error }, "request failed");
  if (isDiskFull(error)) return { code: "unavailable", message: DISK_FULL, status: 507 };
  return { code: "unavailable", message: "Something went wrong. The server's log has the cause.", status: 500 };
}

export function failureResponse(error: unknown): Response {
  const { status, ...failure } = failureOf(error);
  return Response.json({ error: failure }, { status });
}
