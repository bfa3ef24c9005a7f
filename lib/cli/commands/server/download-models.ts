import { rmSync } from "node:fs";
import type { Command } from "commander";
import { progressLine } from "#lib/cli/progress-line";
import { Problem } from "#lib/domain/problem";
import { downloadVerified, failurePath, modelsFolder } from "#lib/models/local/download";
import { PINNED_MODELS } from "#lib/models/local/pinned";

async function fetchAndVerify(repository: string): Promise<void> {
  // Someone who asks by name wants a new try.
  rmSync(failurePath(repository), { force: true });
  const progress = progressLine();
  await downloadVerified(repository, {
    onProgress: ({ received, total }) =>
      progress.show(`${repository}: ${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`),
  }).finally(progress.clear);
  console.log(repository);
}

export function define(command: Command): void {
  const known = Object.keys(PINNED_MODELS);
  command
    .description("Download the local models ahead of time, and verify those that are here")
    .argument("[models...]", "only these, by their names on the hub")
    .action(async (named: string[]) => {
      const unknown = named.find((name) => !known.includes(name));
      if (unknown) throw new Problem("invalid", `There is no model "${unknown}". Choose from: ${known.join(", ")}.`);
      for (const repository of named.length ? named : known) await fetchAndVerify(repository);
      console.error(`They are in ${modelsFolder()}. For an offline server, copy that folder and set STORMDESK_MODELS.`);
    });
}
