import { once } from "node:events";
import { Worker } from "node:worker_threads";

export type Feeds = Record<string, { data: BigInt64Array | Float32Array; dims: number[] }>;
export type Output = { data: Float32Array; dims: number[] };

/** ONNX Runtime on a thread of its own, since a run blocks the thread that makes it. It takes one call at a time. */
export class Session {
  private readonly thread = new Worker(new URL("session-thread.mjs", import.meta.url), { execArgv: [] });

  /** `graph` is a path or a model's bytes, which may point into files in `folder`. */
  async load(graph: string | Uint8Array, folder: string, threads: number): Promise<void> {
    const options = {
      intraOpNumThreads: threads,
      logSeverityLevel: 3,
      // A plan of memory is made for each shape of input, and nearly every input has a new one.
      enableMemPattern: false,
      // Spinning threads would take the cores that the server and the worker need.
      extra: { session: { intra_op: { allow_spinning: "0" }, model_external_initializers_file_folder_path: folder } },
    };
    await this.ask({ graph, options });
  }

  run(feeds: Feeds): Promise<Output> {
    return this.ask({ feeds });
  }

  async close(): Promise<void> {
    await this.thread.terminate();
  }

  private async ask(request: object): Promise<Output> {
    this.thread.postMessage(request);
    const [reply] = await once(this.thread, "message");
    if (reply.error) throw new Error(reply.error);
    return reply;
  }
}
