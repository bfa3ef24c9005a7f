import { readdirSync, readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { DATABASE_BUSY, isBusy } from "#db/busy";
import { DISK_FULL, isDiskFull } from "#db/disk-space";
import { isProblem } from "#lib/domain/problem";

const COMMANDS = readdirSync(new URL("commands", import.meta.url))
  .filter((file) => !file.includes(".test."))
  .map((file) => file.replace(/\.ts$/, ""));

const program = new Command("stormdesk")
  .description("Researches a topic in your sources and writes a cited article. No source, no claim.")
  .version(JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version)
  .exitOverride();

// Only the command that was named is loaded, so that a quick one does not wait for the others' imports.
const named = COMMANDS.filter((name) => name === process.argv[2]);
for (const name of named.length ? named : COMMANDS) {
  const { define }: { define(command: Command): void } = await import(`./commands/${name}.ts`);
  define(program.command(name));
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (isProblem(error)) {
    console.error(error.message);
    process.exitCode = error.code === "invalid" ? 2 : 1;
  } else if (isDiskFull(error) || isBusy(error)) {
    console.error(isBusy(error) ? DATABASE_BUSY : DISK_FULL);
    process.exitCode = 1;
  } else throw error;
}
