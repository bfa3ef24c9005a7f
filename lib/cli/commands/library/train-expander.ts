import { type Command, Option } from "commander";
import { cancelTraining, claimTraining, loadExpander } from "#db/search/expanders";
import { progressLine } from "#lib/cli/progress-line";
import { Problem } from "#lib/domain/problem";
import { LOSSES, type Loss, TRAINING_STOPPED } from "#lib/domain/search/expander";
import { executeRun } from "#lib/engine/execute";
import { collectionNamed } from "#lib/library/collection-named";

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
      const run = await claimTraining(id, options.loss);
      process.once("SIGINT", () => void cancelTraining(id));
      const progress = progressLine();
      const watch = setInterval(async () => progress.show((await loadExpander(id))?.report.message ?? ""), 250);
      await executeRun(run).finally(() => clearInterval(watch));
      progress.clear();
      const expander = await loadExpander(id);
      if (expander?.status === "kept" || expander?.status === "discarded") console.log(expander.report.message);
      else throw new Problem("conflict", expander?.status === "failed" ? expander.report.message : TRAINING_STOPPED);
    });
}
