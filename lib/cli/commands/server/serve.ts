import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { closeDatabase, db } from "#db/client";
import { dataFolder, packageFolder } from "#db/folders";
import { firstAdminLink } from "#lib/accounts/invitations";
import { Problem } from "#lib/domain/problem";
import { startWorkers, workerCount } from "#lib/engine/worker/start-worker";
import { type Site, setSite, siteFor } from "#lib/server/site";
import { type Handler, startWebServer } from "#lib/server/web-server";

type Options = { port: number; host: string; publicUrl?: string; dev?: boolean };

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Use a number from 0 to 65535.");
  return Number(text);
}

async function loadApp(url: string, dev: boolean): Promise<Handler> {
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    // Next.js would otherwise load a .env file of its own accord, and guess where to find itself after a redirect.
    __NEXT_PROCESSED_ENV: "true",
    __NEXT_PRIVATE_ORIGIN: url,
  });
  // biome-ignore lint/style/noRestrictedImports: the one place that starts Next.js
  const { default: next } = await import("next");
  const app = next({ dev, dir: packageFolder(), hostname: "localhost", port: Number(new URL(url).port || 80) });
  await app.prepare();
  return app.getRequestHandler();
}

async function announce(url: string, { accounts, publicUrl }: Site): Promise<void> {
  const lines = [
    `Stormdesk is ready at ${url}${publicUrl ? ` for ${publicUrl}` : ""}`,
    `Its data is in ${dataFolder()}`,
  ];
  const setUp = accounts && (await firstAdminLink());
  if (setUp) lines.push(`Make the first admin with this link, which works once: ${publicUrl ?? url}${setUp}`);
  console.error(lines.join("\n"));
}

async function serve({ port, host, publicUrl, dev = false }: Options): Promise<void> {
  const site = siteFor(host, publicUrl);
  const count = workerCount();
  if (!dev && !existsSync(join(packageFolder(), ".next", "BUILD_ID"))) {
    throw new Problem("unavailable", "The web app is not built. Run `npm start`, or `npm run build` first.");
  }
  setSite(site);
  db();

  // The port is taken first, so that a busy one is reported at once. Early requests wait for the app.
  const app = Promise.withResolvers<Handler>();
  const handle: Handler = async (request, response) => (await app.promise)(request, response);
  const server = await startWebServer({ host, port, site, development: dev, handle });
  // The handlers stay, since Ctrl-C arrives twice: from the terminal, and passed on by npm.
  const stopping = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  const workers = startWorkers(count);
  app.resolve(await loadApp(server.url, dev));
  await announce(server.url, site);

  await stopping;
  await Promise.all([server.stop(), workers.stop()]);
  closeDatabase();
  // Next.js keeps timers of its own.
  process.exit(0);
}

export function define(command: Command): void {
  command
    .description("Start the web app and its worker")
    .addOption(
      new Option("--port <number>", "the port to listen on; 0 picks a free one")
        .env("PORT")
        .argParser(parsePort)
        .default(3000),
    )
    .option("--host <address>", "the address to listen on; any but loopback turns accounts on", "127.0.0.1")
    .addOption(
      new Option("--public-url <url>", "the address behind a reverse proxy; turns accounts on").env(
        "STORMDESK_PUBLIC_URL",
      ),
    )
    .addOption(new Option("--dev", "compile pages as they change").hideHelp())
    .action(serve);
}
