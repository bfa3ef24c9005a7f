import { type Command, Option } from "commander";
import { LOSSES, type Loss } from "#lib/domain/search/expander";
import { collectionNamed } from "#lib/library/collection-named";
import { trainExpander } from "#lib/search/expansion/train";
import { progressLine } from "../progress-line";

export function define(command: Command): void {
  command
    .description("Teach a collection which keywords find its passages")
    .option("--collection <name>", "the collection", "default")
    .addOption(
      new Option("--loss <loss>", "our ranking loss, or the paper's with or without its beam search")
        .choices(LOSSES)
        .default("ranking"),
    )
    .action(async (options: { collection: string; loss: Loss }) => {
      const { id } = await collectionNamed(options.collection);
      const interrupt = new AbortController();
      process.once("SIGINT", () => interrupt.abort());
      const progress = progressLine();
      const report = await trainExpander(id, {
        loss: options.loss,
        signal: interrupt.signal,
        onProgress: ({ message }) => progress.show(message),
      }).finally(progress.clear);
      console.log(report.message);
    });
}
