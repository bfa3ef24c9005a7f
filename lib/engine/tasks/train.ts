import { once } from "node:events";
import PQueue from "p-queue";
import { Problem } from "#lib/domain/problem";
import { forkModule } from "#lib/processes/fork-module";
import type { Job } from "../steps";

const oneAtATime = new PQueue({ concurrency: 1 });

/** In a process of its own, so that training never holds up another run. */
export async function trainInChild({ run, signal }: Job): Promise<void> {
  async function train(): Promise<void> {
    const child = forkModule("lib/search/expansion/training-process.ts");
    let cause = "The training's process ended early.";
    child
      .on("message", (message: string) => {
        cause = message;
      })
      .send(run);
    const [code] = await once(child, "close", { signal }).finally(() => child.kill());
    if (code !== 0) throw new Problem("invalid", cause);
  }
  await oneAtATime.add(train, { signal });
}
