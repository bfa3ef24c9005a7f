import { resolve } from "node:path";
import type { Command } from "commander";
import { backUp } from "#db/backup";

export function define(command: Command): void {
  command
    .description("Copy everything stored into one file, also while the server runs")
    .argument("<file>", "the backup to write; it holds your documents, accounts and saved keys")
    .action(async (file: string) => {
      await backUp(resolve(file));
      console.error(`Backed up to ${resolve(file)}`);
    });
}
