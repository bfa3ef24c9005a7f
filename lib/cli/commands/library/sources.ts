import type { Command } from "commander";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { describeSource, type SourceStatus } from "#lib/domain/library/source";
import { plural } from "#lib/domain/text/plural";
import { list } from "#lib/operations/sources";

function asText(source: SourceStatus): string {
  const { id, collection, kind, documents, every, syncs } = source;
  const last = syncs[0] ? `${new Date(syncs[0].at).toISOString()} ${syncs[0].message ?? syncs[0].status}` : "never";
  const facts = [kind, plural(documents, "document"), every === "never" ? "no schedule" : `every ${every}`];
  return `${id}  ${collection}: ${describeSource(source)}\n  ${facts.join(", ")}; last sync: ${last}`;
}

export function define(command: Command): void {
  command
    .description("List the connected sources, with their last sync")
    .option("--json", "print a line of JSON for each")
    .action(async ({ json }: { json?: boolean }) => {
      const sources = await list(COMMAND_LINE, {});
      if (sources.length === 0) console.error("No source is connected.");
      for (const source of sources) console.log(json ? JSON.stringify(source) : asText(source));
    });
}
