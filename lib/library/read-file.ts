import type { ChildProcess } from "node:child_process";
import PQueue from "p-queue";
import { LIBRARY_LIMITS, megabytes } from "#lib/domain/library/library";
import { messageOf, Problem } from "#lib/domain/problem";
import { isBackground } from "#lib/models/local/background";
import { forkModule } from "#lib/processes/fork-module";
import type { Include, SourceFile } from "./block";
import type { IncludeAnswer, ReadDocument, ReadReply, ReadRequest } from "./reader-process";

const IDLE_MILLISECONDS = 20_000;

type Pool = { queue: PQueue; idle: Map<ChildProcess, NodeJS.Timeout> };
// Two readers, so that one long PDF holds up nobody else. Next.js loads this module several times.
const shared = globalThis as { stormdeskReaders?: Pool };
shared.stormdeskReaders ??= { queue: new PQueue({ concurrency: 2 }), idle: new Map() };
const { queue, idle } = shared.stormdeskReaders;

export type ReadOptions = {
  signal?: AbortSignal;
  seconds?: number;
  include?: Include;
  onProgress?: (note: string) => void;
};

export function checkFileSize(bytes: number): void {
  if (bytes <= LIBRARY_LIMITS.fileBytes) return;
  const limit = megabytes(LIBRARY_LIMITS.fileBytes);
  throw new Problem(
    "too-large",
    `The file has ${megabytes(bytes)}, and the limit is ${limit}. Split it into smaller files.`,
  );
}

function takeReader(): ChildProcess {
  for (const [child, timer] of idle) {
    clearTimeout(timer);
    idle.delete(child);
    if (child.connected) return child;
  }
  const child = forkModule("lib/library/reader-process.ts", [`--max-old-space-size=${LIBRARY_LIMITS.readMegabytes}`]);
  // While a file is being read, the timer of its time limit keeps a command alive.
  child.unref();
  child.channel?.unref();
  return child;
}

function rest(child: ChildProcess): void {
  const stop = () => idle.delete(child) && child.kill();
  idle.set(child, setTimeout(stop, IDLE_MILLISECONDS).unref());
}

type Part = Extract<ReadReply, { type: "part" }>;

function ask(
  request: ReadRequest,
  { signal, include, onProgress, seconds = LIBRARY_LIMITS.readSeconds }: ReadOptions,
): Promise<Part[]> {
  const child = takeReader();
  const parts: Part[] = [];
  const sentAhead: Extract<ReadReply, { type: "passages" }>[] = [];
  return new Promise((resolve, reject) => {
    const finish = (healthy: boolean, error?: unknown) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      child.off("message", onReply).off("exit", onCrash).off("error", onCrash);
      if (healthy) rest(child);
      else child.on("error", () => {}).kill("SIGKILL");
      if (error) reject(error);
      else resolve(parts);
    };
    const giveUp = (cause: string) =>
      finish(false, new Problem("too-large", `${cause} Split it, or save it in another format.`));
    const onAbort = () => finish(false, signal?.reason);
    const onCrash = () => giveUp("Reading it stopped: the file is damaged or needs too much memory.");
    const answer = (given: IncludeAnswer) => child.connected && child.send(given);
    const onReply = (reply: ReadReply) => {
      if (reply.type === "include") {
        const load = async () => ({ bytes: await include?.(reply.path) });
        return void load().then(answer, (error) => answer({ refusal: messageOf(error) }));
      }
      if (reply.type === "progress") {
        timer.refresh();
        return onProgress?.(reply.note);
      }
      if (reply.type === "passages") return void sentAhead.push(reply);
      if (reply.type !== "part") return finish(true, reply.type === "failed" && new Problem(reply.code, reply.message));
      for (const { document, passages } of sentAhead.splice(0).reverse())
        reply.documents[document]?.passages.unshift(...passages);
      parts.push(reply);
      timer.refresh();
    };
    const timer = setTimeout(() => giveUp(`Reading it took more than ${seconds} seconds.`), seconds * 1000);
    signal?.addEventListener("abort", onAbort);
    child
      .on("message", onReply)
      .on("exit", onCrash)
      .on("error", onCrash)
      .send({ ...request, canInclude: Boolean(include) });
  });
}

function read(request: ReadRequest, options: ReadOptions): Promise<Part[]> {
  checkFileSize(request.file.bytes.length);
  const background = isBackground();
  const turn = { signal: options.signal, priority: background ? 0 : 1 };
  return queue.add(() => ask({ ...request, background }, options), turn);
}

/** Reads a file in a child process with limits on time and memory, so that no file can stall or crash this one. */
export async function readDocuments(file: SourceFile, options: ReadOptions = {}): Promise<ReadDocument[]> {
  return (await read({ file, want: "documents" }, options)).flatMap((part) => part.documents);
}

/** The text that passages would be cut from, and what could not be read. */
export async function readPlainText(
  file: SourceFile,
  options: ReadOptions = {},
): Promise<{ text: string; warnings: string[] }> {
  const parts = await read({ file, want: "text" }, options);
  const text = parts.map((part) => part.text).join("");
  return { text: text.trimEnd(), warnings: parts.flatMap((part) => part.warnings) };
}
