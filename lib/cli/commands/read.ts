import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Command } from "commander";
import { readPlainText } from "#lib/library/read-file";

export function define(command: Command): void {
  command
    .description("Print the text that the library would store and cut passages from")
    .argument("<file>")
    .action(async (path: string) => {
      console.log(await readPlainText({ name: basename(path), bytes: await readFile(path) }));
    });
}
