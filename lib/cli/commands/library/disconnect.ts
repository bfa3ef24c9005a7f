import { resolve } from "node:path";
import type { Command } from "commander";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { describeSource } from "#lib/domain/library/source";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { disconnect, list } from "#lib/operations/sources";

export function define(command: Command): void {
  command
    .description("Stop syncing a source. Its documents stay in the collection")
    .argument("<source>", "its id or address, as the sources command lists them")
    .option("--remove-documents", "also take its documents out of search")
    .action(async (given: string, { removeDocuments }: { removeDocuments?: boolean }) => {
      const [source, ...others] = (await list(COMMAND_LINE, {})).filter(
        ({ id, address }) => id === given || address === given || address === resolve(given),
      );
      if (!source) throw new Problem("not-found", "No connected source has this id or address.");
      if (others.length) throw new Problem("invalid", "Several sources have this address. Give the id of one.");
      const { removed } = await disconnect(COMMAND_LINE, { sourceId: source.id, removeDocuments });
      const outcome = removeDocuments
        ? `${plural(removed, "document")} removed`
        : `${plural(source.documents, "document")} kept`;
      console.log(`${source.collection}: ${describeSource(source)} is disconnected; ${outcome}`);
    });
}
