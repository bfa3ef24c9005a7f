import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const LAUNCHER = join(import.meta.dirname, "../../bin/stormdesk.mjs");

export type AppOptions = {
  /** More arguments for `serve`. */
  args?: string[];
  /** For the server and for `cli`, such as a fake model's address. */
  env?: Record<string, string>;
  /** An installed package's launcher, in place of the checkout's. */
  launcher?: string;
};
export type CliResult = { status: number | null; stdout: string; stderr: string };

export type App = {
  url: string;
  dataFolder: string;
  pid(): number;
  /** All that the server has printed, over restarts. */
  output(): string;
  /** Runs a command on the same data folder. */
  cli(...args: string[]): Promise<CliResult>;
  /** Gives the exit status. SIGKILL is a crash: the worker has to notice by itself. */
  stop(signal?: "SIGTERM" | "SIGKILL"): Promise<number | null>;
  /** Stops it if it runs, and starts it on the same port and data. New options stay in force. */
  restart(options?: AppOptions): Promise<void>;
  /** Stops it and deletes its data. */
  dispose(): Promise<void>;
};

export function launch(args: string[], dataFolder: string, options: AppOptions): ChildProcessWithoutNullStreams {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENAI_|STORMDESK_(?!MODELS$))/.test(name));
  const own = { NODE_ENV: "production" as const, STORMDESK_DATA: dataFolder, STORMDESK_ENV_FILE: "none" };
  const child = spawn(process.execPath, [options.launcher ?? LAUNCHER, ...args], {
    env: { ...Object.fromEntries(inherited), ...own, ...options.env },
  });
  child.stdin.end();
  child.stdout.setEncoding("utf8");
  child.stderr.setEncoding("utf8");
  return child;
}

/** Runs the real command line, with no server. */
export async function runCli(dataFolder: string, args: string[], options: AppOptions = {}): Promise<CliResult> {
  const child = launch(args, dataFolder, options);
  const [stdout, stderr] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, "close")]);
  return { status: child.exitCode, stdout: stdout.join(""), stderr: stderr.join("") };
}

/** Starts the built app (`npm run build`) on a free port, with an empty data folder. */
export async function startApp(initial: AppOptions = {}): Promise<App> {
  let options = initial;
  let server: ChildProcessWithoutNullStreams | undefined;
  let output = "";

  const serve = (port: string) =>
    new Promise<string>((resolve, reject) => {
      const from = output.length;
      server = launch(["serve", "--port", port, ...(options.args ?? [])], app.dataFolder, options);
      server.on("close", () => reject(new Error(`The server did not start:\n${output.slice(from)}`)));
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (text) => {
          output += text;
          const url = /is ready at (\S+)\s/.exec(output.slice(from))?.[1];
          if (url) resolve(url);
        });
      }
    });

  const app: App = {
    url: "",
    dataFolder: mkdtempSync(join(tmpdir(), "stormdesk-app-")),
    pid: () => server?.pid ?? 0,
    output: () => output,
    cli: (...args) => runCli(app.dataFolder, args, options),
    async stop(signal = "SIGTERM") {
      if (server?.kill(signal)) await once(server, "exit");
      return server?.exitCode ?? null;
    },
    async restart(changes = {}) {
      await app.stop();
      options = { ...options, ...changes };
      await serve(new URL(app.url).port);
    },
    async dispose() {
      await app.stop();
      rmSync(app.dataFolder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  app.url = await serve("0");
  return app;
}
