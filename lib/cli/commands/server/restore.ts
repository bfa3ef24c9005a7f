import { resolve } from "node:path";
import type { Command } from "commander";
import { restore } from "#db/backup";
import { dataFolder } from "#db/folders";

export function define(command: Command): void {
  command
    .description("Fill an empty data folder from a backup")
    .argument("<file>", "a file made by `backup`, or an automatic copy from before an upgrade")
    .action(async (file: string) => {
      await restore(resolve(file));
      console.error(`Restored into ${dataFolder()}`);
    });
}
