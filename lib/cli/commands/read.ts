import { basename } from "node:path";
import type { Command } from "commander";
import { isProblem, Problem } from "#lib/domain/problem";
import { loadFile } from "#lib/library/entries";
import { readPlainText } from "#lib/library/read-file";

export function define(command: Command): void {
  command
    .description("Print the text that the library would store and cut passages from")
    .argument("<file>")
    .action(async (path: string) => {
      try {
        const { text, warnings } = await readPlainText({ name: basename(path), bytes: await loadFile(path) });
        console.log(text);
        for (const warning of warnings) console.error(`${path}: ${warning}`);
      } catch (error) {
        throw isProblem(error) ? new Problem(error.code, `${path}: ${error.message}`) : error;
      }
    });
}
