import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { syncSources } from "#lib/cli/sync-sources";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { remoteOf } from "#lib/domain/library/repository";
import { CONNECTION_KINDS, SCHEDULE_NAMES, SOURCE_LIMITS } from "#lib/domain/library/source";
import * as sources from "#lib/operations/sources";

type Options = Omit<Parameters<typeof sources.connect>[1], "address" | "replace"> & {
  replace?: boolean;
  json?: boolean;
};

const more = (value: string, earlier: string[] = []) => [...earlier, value];

export function define(command: Command): void {
  command
    .description("Remember a git repository, a folder or a site as a source, and sync it once")
    .argument("<source>", "a git URL, a folder, or the address of a site or its sitemap")
    .option("--collection <name>", "the collection, which is made if need be", "default")
    .addOption(new Option("--kind <kind>", "if the address does not tell").choices(CONNECTION_KINDS))
    .option("--branch <name>", "a repository's branch or tag, in place of its default one")
    .option("--subfolder <path>", "read only this folder, and count origins from it")
    .option("--include <pattern>", "read only paths that match, such as '*.md'; repeatable", more)
    .option("--exclude <pattern>", "leave out paths that match, such as drafts/; repeatable", more)
    .option("--pictures", "also recognise the text in pictures")
    .option("--page-limit <n>", `the most pages of a site (default: ${SOURCE_LIMITS.defaultPages})`)
    .addOption(new Option("--every <interval>", "how often a running server syncs it").choices(SCHEDULE_NAMES))
    .option("--replace", "take over documents of the same origin that came from elsewhere")
    .option("--change", "replace the options of a source that is already connected")
    .option("--json", "print the sync's summary as JSON")
    .action(async (given: string, options: Options) => {
      const address = !given.trim() || /:\/\/|::|:.*@/.test(given) || remoteOf(given) ? given : resolve(given);
      const before = await sources.list(COMMAND_LINE, {});
      const { id: sourceId } = await sources.connect(COMMAND_LINE, { ...options, address, sync: false });
      const [failed] = await syncSources([await sources.status(COMMAND_LINE, { sourceId })], options);
      if (!failed) return;
      // A mistyped address or branch would otherwise fail every later sync.
      const earlier = before.find(({ id }) => id === sourceId);
      if (earlier) await sources.connect(COMMAND_LINE, { ...earlier, change: true, sync: false }).catch(() => {});
      else await sources.disconnect(COMMAND_LINE, { sourceId });
      console.error(earlier ? "The source stays as it was." : "It has not been connected.");
    });
}
