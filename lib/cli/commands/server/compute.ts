import type { Command } from "commander";
import { isProblem, Problem } from "#lib/domain/problem";
import { hasQueue, queueAddress } from "#lib/models/queue/address";
import type { RunningNode } from "#lib/models/queue/node";

/** A job that is still in hand after this long goes to another node. */
const GRACE_MS = 8000;

async function compute(): Promise<void> {
  if (!hasQueue())
    throw new Problem("invalid", "Set STORMDESK_QUEUE_URL to the host's queue, such as redis://:PASSWORD@HOST:6379.");
  const address = queueAddress();
  // Loaded late, since the help loads every command.
  const [{ joinQueue }, { offers }] = await Promise.all([
    import("#lib/models/queue/node"),
    import("#lib/models/queue/services"),
  ]);

  let node: RunningNode | undefined;
  let leaving = false;
  async function leave(): Promise<void> {
    // Ctrl-C arrives twice: from the terminal, and passed on by npm.
    if (leaving) return;
    leaving = true;
    console.error("Finishing the jobs in hand, and leaving.");
    setTimeout(() => process.exit(0), GRACE_MS);
    await node?.stop().catch(() => {});
    process.exit(0);
  }
  process.on("SIGTERM", leave).on("SIGINT", leave);

  node = await joinQueue(address, console.error);
  for (const { label, prepare } of offers()) {
    try {
      const service = await prepare();
      if (leaving) return;
      await node.serve(service);
      console.error(`Taking jobs: ${label}`);
    } catch (error) {
      if (!isProblem(error)) throw error;
      console.error(`Not taking jobs: ${label}. ${error.message}`);
    }
  }
  console.error("This node is ready.");
}

export function define(command: Command): void {
  command
    .description("Take embedding, checking, reranking and OCR jobs from the queue at STORMDESK_QUEUE_URL")
    .action(compute);
}
