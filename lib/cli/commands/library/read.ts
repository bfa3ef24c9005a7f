import { realpath } from "node:fs/promises";
import { basename, dirname } from "node:path";
import type { Command } from "commander";
import { progressLine } from "#lib/cli/progress-line";
import { isProblem, Problem } from "#lib/domain/problem";
import { includeFromFolder, loadFile } from "#lib/library/entries";
import { readPlainText } from "#lib/library/read-file";

export function define(command: Command): void {
  command
    .description("Print the text that the library would store and cut passages from")
    .argument("<file>")
    .action(async (path: string) => {
      const progress = progressLine();
      try {
        const file = { name: basename(path), bytes: await loadFile(path) };
        const options = { include: includeFromFolder(dirname(await realpath(path))), onProgress: progress.show };
        const { text, warnings } = await readPlainText(file, options).finally(progress.clear);
        console.log(text);
        for (const warning of warnings) console.error(`${path}: ${warning}`);
      } catch (error) {
        throw isProblem(error) ? new Problem(error.code, `${path}: ${error.message}`) : error;
      }
    });
}
