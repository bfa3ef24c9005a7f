import type { Command } from "commander";
import { type AddResult, summarise } from "#lib/domain/library/library";
import { addPaths } from "#lib/library/add-paths";
import { collectionNamed } from "#lib/library/collection-named";
import { embedPending } from "#lib/search/embed-pending";
import { progressLine } from "../progress-line";

function tell(results: AddResult[]): void {
  for (const { origin, status, message } of results) {
    if (status === "conflict") console.error(`${origin}: ${message} Pass --replace to make this its new version.`);
    else if (status === "gone") console.error(`${origin}: Retired, since it is no longer there.`);
    else if (message) console.error(`${origin}: ${message}`);
  }
}

export function define(command: Command): void {
  command
    .description("Add files, folders, zips and web pages to a collection")
    .argument("<path-or-url...>")
    .option("--collection <name>", "the collection, which is made if need be", "default")
    .option("--replace", "let a file from another folder become the new version of a known origin")
    .option("--prune", "retire the documents that the folder no longer holds")
    .action(async (paths: string[], options: { collection: string; replace?: boolean; prune?: boolean }) => {
      const progress = progressLine();
      let files = 0;
      const onResults = (results: AddResult[]) => {
        if (results.some(({ message, status }) => message || status === "gone")) progress.clear();
        tell(results);
        progress.show(`Reading files: ${++files}`);
      };
      const results = await addPaths(paths, { ...options, onResults });
      const { warning } = await embedPending({
        collectionIds: [(await collectionNamed(options.collection)).id],
        onProgress: ({ message }) => progress.show(message),
      });
      progress.clear();
      if (warning) console.error(warning);
      console.log(`${options.collection}: ${summarise(results) || "nothing to add"}`);
      if (results.some(({ status }) => status === "refused" || status === "conflict")) process.exitCode = 1;
    });
}
