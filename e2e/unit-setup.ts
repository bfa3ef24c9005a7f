import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach } from "vitest";
import { closeDatabase } from "#db/client";
import { setSite } from "#lib/server/site";

fc.configureGlobal({ seed: 2402 });

for (const name of Object.keys(process.env)) {
  if (/^(OPENAI|STORMDESK)_/.test(name) && name !== "STORMDESK_MODELS") delete process.env[name];
}
process.env.STORMDESK_ENV_FILE = "none";
process.env.ORT_DISABLE_TELEMETRY = "1";

// Every test gets an empty data folder, and so a real, new database.
let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "stormdesk-test-"));
  process.env.STORMDESK_DATA = folder;
  setSite({ accounts: false, publicUrl: null });
});
afterEach(() => {
  closeDatabase();
  rmSync(folder, { recursive: true, force: true });
});
