import { globSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { DATABASE_BUSY, isBusy } from "#db/busy";
import { DISK_FULL, isDiskFull } from "#db/disk-space";
import { packageVersion } from "#db/folders";
import { isProblem } from "#lib/domain/problem";

// A command is a file in a folder of `commands`. The folders, in the order of the help, have these headings.
const HEADINGS = { write: "Write:", verify: "Verify:", ask: "Ask:", library: "Library:", server: "Server:" };

const COMMANDS = Object.entries(HEADINGS).flatMap(([folder, heading]) =>
  globSync("*.ts", { cwd: new URL(`commands/${folder}`, import.meta.url), exclude: ["*.test.ts"] })
    .sort()
    .map((file) => ({ name: file.replace(/\.ts$/, ""), folder, heading })),
);

const program = new Command("stormdesk")
  .description("Writes cited articles, verifies pages and answers questions from your sources. No source, no claim.")
  .version(packageVersion())
  .exitOverride();

// Only the command that was named is loaded, so that a quick one does not wait for the others' imports.
const named = COMMANDS.filter(({ name }) => name === process.argv[2]);
for (const { name, folder, heading } of named.length ? named : COMMANDS) {
  const { define }: { define(command: Command): void } = await import(`./commands/${folder}/${name}.ts`);
  define(program.command(name).helpGroup(heading));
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
