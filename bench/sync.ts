// A sync with nothing to do, beside the first: npm run bench -- sync [DOCUMENTS] [git|folder|sitemap]...
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { claimSync, syncsOf } from "#db/library/syncs";
import { writeFiles } from "#e2e/fakes/files";
import { commit } from "#e2e/fakes/repository";
import { htmlPage, startSite } from "#e2e/fakes/site";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { executeRun } from "#lib/engine/execute";
import { connect, status } from "#lib/operations/sources";
import { embedPending } from "#lib/search/embed-pending";

const [count = "2000", ...named] = process.argv.slice(2);
const kinds = named.length ? named : ["git", "folder", "sitemap"];
const scratch = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));

/** One short passage, unlike every other so that none reuses a vector. Longer pages would only slow the first sync. */
const textOf = (kind: string, page: number, days = 30) =>
  `Plan ${page} of the ${kind} handbook is refunded within ${days} days. Its backups are kept for ${page % 90} days, and its owner can export them at any time.`;

async function timeSync(sourceId: string): Promise<{ stored: number; all: number; summary: string }> {
  const started = performance.now();
  const run = await claimSync(sourceId, { author: COMMAND_LINE.name });
  if (run) await executeRun(run);
  const stored = performance.now() - started;
  const { warning } = await embedPending({ collectionIds: [(await status(COMMAND_LINE, { sourceId })).collectionId] });
  const all = performance.now() - started;
  const [sync] = await syncsOf(sourceId);
  if (warning || !sync?.report) throw new Error(warning ?? sync?.message ?? "The sync did not run.");
  return { stored, all, summary: sync.message ?? "" };
}

const site = await startSite({});
process.env.STORMDESK_PRIVATE_HOSTS = site.host;
try {
  for (const kind of kinds) {
    const folder = join(scratch, kind);
    const publish = (pages: number[], days?: number) => {
      const files = pages.map(
        (page) => [`part-${page % 40}/plan-${page}`, `Plan ${page}`, textOf(kind, page, days)] as const,
      );
      if (kind === "sitemap") for (const [path, title, text] of files) site.pages[`/${path}`] = htmlPage(title, text);
      else {
        const markdown = Object.fromEntries(
          files.map(([path, title, text]) => [`${path}.md`, `# ${title}\n\n${text}\n`]),
        );
        (kind === "git" ? commit : writeFiles)(folder, markdown);
      }
    };
    publish(Array.from({ length: Number(count) }, (_, page) => page));
    const address = kind === "sitemap" ? site.url : kind === "git" ? pathToFileURL(folder).href : folder;
    const collection = `sync ${kind} ${Date.now()}`;
    const { id } = await connect(COMMAND_LINE, { address, collection, pageLimit: Number(count), sync: false });

    const first = await timeSync(id);
    const again = await timeSync(id);
    publish([0], 14);
    const changed = await timeSync(id);
    const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(2)} s`;
    const share = (of: number) => `${((100 * again.all) / of).toFixed(1)}%`;
    console.log(
      `${kind}: first ${seconds(first.all)}, or ${seconds(first.stored)} before embedding (${first.summary})`,
    );
    console.log(`  again ${seconds(again.all)}: ${share(first.all)}, or ${share(first.stored)} (${again.summary})`);
    console.log(`  after one change ${seconds(changed.all)} (${changed.summary})`);
  }
} finally {
  await site.close();
  rmSync(scratch, { recursive: true, force: true });
}
