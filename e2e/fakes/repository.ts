import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Files, writeFiles } from "./files";

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];

export function git(folder: string, ...args: string[]): string {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const options = { env: env as NodeJS.ProcessEnv, encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync("git", ["-C", folder, ...AUTHOR, ...args], options).trim();
}

/** Writes and deletes files in a repository, which is made if need be. Gives the commit's id. */
export function commit(folder: string, files: Files, deleted: string[] = []): string {
  writeFiles(folder, files);
  for (const path of deleted) rmSync(join(folder, path), { recursive: true });
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message=Change the docs");
  return git(folder, "rev-parse", "HEAD");
}
