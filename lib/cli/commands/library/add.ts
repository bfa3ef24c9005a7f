import type { Command } from "commander";
import { progressLine } from "#lib/cli/progress-line";
import { tellResults } from "#lib/cli/tell-results";
import { isPictureName } from "#lib/domain/library/formats";
import { type AddResult, summarise } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { type AddOptions, addPaths } from "#lib/library/add-paths";
import { collectionNamed } from "#lib/library/collection-named";
import { embedPending } from "#lib/search/embed-pending";

export function define(command: Command): void {
  command
    .description("Add files, folders, zips and web pages to a collection")
    .argument("<path-or-url...>")
    .option("--collection <name>", "the collection, which is made if need be", "default")
    .option("--replace", "let a file from another folder become the new version of a known origin")
    .option("--prune", "retire the documents that the folder no longer holds")
    .option("--pictures", "also recognise the text in the pictures of a folder or zip")
    .action(async (paths: string[], options: AddOptions) => {
      const progress = progressLine();
      let files = 0;
      const onResults = (results: AddResult[]) => {
        if (results.some(({ message, status }) => message || status === "gone")) progress.clear();
        tellResults(results);
        progress.show(`Reading files: ${++files}`);
      };
      const results = await addPaths(paths, { ...options, onResults, onProgress: progress.show });
      const { warning } = await embedPending({
        collectionIds: [(await collectionNamed(options.collection)).id],
        onProgress: ({ message }) => progress.show(message),
      });
      progress.clear();
      if (warning) console.error(warning);
      const pictures = results.filter(({ origin, status }) => status === "skipped" && isPictureName(origin)).length;
      if (pictures && !options.pictures)
        console.error(`${plural(pictures, "picture")} skipped. For scans, pass --pictures.`);
      console.log(`${options.collection}: ${summarise(results) || "nothing to add"}`);
      if (results.some(({ status }) => status === "refused" || status === "conflict")) process.exitCode = 1;
    });
}
