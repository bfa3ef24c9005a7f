import pino from "pino";

const SECRET_FIELDS = ["apiKey", "key", "token", "password", "secret", "authorization", "cookie"];

/** Only what explains the failure: an HTTP client's error also carries its request, with headers and prompts. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { type, message, stack, code } = pino.stdSerializers.err(error);
  return { type, message, stack, code };
}

/** JSON lines on standard error, since standard output belongs to a command's result. Log an error as `{ err }`. */
export const log = pino(
  {
    level:
      [...Object.keys(pino.levels.values), "silent"].find((level) => level === process.env.STORMDESK_LOG) ?? "info",
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
    redact: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`, `*.*.${field}`]),
  },
  process.stderr,
);
