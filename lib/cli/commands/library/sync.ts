import type { Command } from "commander";
import { syncSources } from "#lib/cli/sync-sources";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { Problem } from "#lib/domain/problem";
import { collectionNamed } from "#lib/library/collection-named";
import { list } from "#lib/operations/sources";

export function define(command: Command): void {
  command
    .description("Bring every connected source up to date")
    .option("--collection <name>", "only this collection's sources")
    .option("--replace", "take over documents of the same origin that came from elsewhere")
    .option("--json", "print a line of JSON for each source")
    .action(async (options: { collection?: string; replace?: boolean; json?: boolean }) => {
      const collection = options.collection === undefined ? null : await collectionNamed(options.collection);
      const sources = await list(COMMAND_LINE, { collectionId: collection?.id });
      // A CI job whose data folder was lost must not pass for having nothing to do.
      if (sources.length === 0) throw new Problem("not-found", "No source is connected. The connect command adds one.");
      await syncSources(sources, options);
    });
}
