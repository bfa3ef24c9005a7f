import { spawn } from "node:child_process";
import { Problem } from "#lib/domain/problem";

const TIME_LIMIT_MINUTES = 15;
// Set inside a git hook, where they would point every command at the repository that is being committed to.
const OF_ANOTHER_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|TRACE.*|CURL_VERBOSE)$/;

function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name));
  // Other transports, such as ext::, run a command that the address names.
  const own = { GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" };
  return { ...(Object.fromEntries(inherited) as NodeJS.ProcessEnv), ...own };
}

/** Git's own settings can put a token into an address, which its errors then repeat. */
function causeOf(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() && !/^(?:hint|warning):/i.test(line));
  const cause = lines.slice(0, 2).map((line) => line.replace(/^(?:fatal|error|remote): /, "").replace(/[.\s]+$/, ""));
  return cause
    .join(". ")
    .replace(/\/\/\S*@/g, "//")
    .slice(0, 400);
}

/** Runs git without a shell, and gives its output. Anything that a user typed must follow a `--` in `args`. */
export function runGit(folder: string, args: string[], signal?: AbortSignal): Promise<Buffer> {
  const stop = AbortSignal.any([AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000), ...(signal ? [signal] : [])]);
  return new Promise((resolve, reject) => {
    // Detached, it has no terminal on which ssh could wait for an answer.
    const child = spawn("git", ["-C", folder, ...args], {
      env: environment(),
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
      windowsHide: true,
      signal: stop,
    });
    const [output, errors]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on("data", (chunk) => output.push(chunk));
    child.stderr.on("data", (chunk) => errors.push(chunk));
    const fail = (message: string) => reject(signal?.aborted ? signal.reason : new Problem("unreadable", message));
    child.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") fail("Git is not installed on this machine.");
      else fail(stop.aborted ? `Git did not finish in ${TIME_LIMIT_MINUTES} minutes.` : error.message);
    });
    child.on("close", (status) =>
      status === 0 ? resolve(Buffer.concat(output)) : fail(`Git says: ${causeOf(Buffer.concat(errors).toString())}.`),
    );
  });
}
