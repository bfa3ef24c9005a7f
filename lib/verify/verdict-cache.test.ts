import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { db } from "#db/client";
import { dataFolder } from "#db/folders";
import { ensureCollection, updateCollection } from "#db/library/collections";
import { closeCollection } from "#db/library/document-removal";
import { verdicts } from "#db/schema/checking";
import { Problem } from "#lib/domain/problem";
import { addPaths } from "#lib/library/add-paths";
import { entailment } from "#lib/models/entailment/entailment";
import { runModel } from "#lib/models/local/local-model";
import { judgeByCitations } from "./citations/judge-by-citations";
import { judgeBySearch } from "./judge-by-search";
import { verifyFiles } from "./verify-files";

vi.mock("#lib/models/local/local-model", { spy: true });
vi.mock("#lib/models/entailment/entailment", { spy: true });
vi.mock("./judge-by-search", { spy: true });
vi.mock("./citations/judge-by-citations", { spy: true });

beforeEach(() => {
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  vi.mocked(runModel).mockImplementation(async (_, inputs) => inputs.map(() => Float32Array.of(1)));
  vi.mocked(entailment).mockResolvedValue({ entails: 0.99, contradicts: 0 });
  return () => vi.unstubAllEnvs();
});

const LOGS = "# Logs\n\nLogs are kept for 30 days.";
const FILES = "# Files\n\nFiles are encrypted at rest.";
const PAGE = `# Help

We keep the logs for 30 days.

## Storage

Every file is encrypted at rest.[^1]

[^1]: (files.md): “Files are encrypted at rest.”`;

/** As a CI job does: into a fresh checkout, and then adding all of it again. */
async function checkOut(sources) {
  const folder = join(dataFolder(), "sources");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(folder, name), text);
  await addPaths([folder], { collection: "default", prune: true });
}

/** With the sentences that had to be judged. */
async function verify(text = PAGE) {
  const judges = [judgeBySearch, judgeByCitations].map((judge) => vi.mocked(judge).mockClear());
  const files = [{ name: "page.md", load: async () => Buffer.from(text) }];
  const results = await Array.fromAsync(verifyFiles(files, await ensureCollection("default")));
  return {
    sentences: results.map(({ sentence }) => sentence),
    verdicts: results.map(({ sentence }) => sentence.finding.verdict),
    judged: judges.flatMap(({ mock }) => mock.calls.map(([statement]) => statement.text)),
  };
}

test("a second verify gives the same, and judges only the sentences that changed", async () => {
  await checkOut({ "logs.md": LOGS, "files.md": FILES });
  const first = await verify();
  expect([first.verdicts, first.judged.length]).toEqual([["supported", "supported"], 2]);
  await checkOut({ "logs.md": LOGS, "files.md": FILES });
  expect(await verify()).toEqual({ ...first, judged: [] });

  const moved = await verify(PAGE.replace("\n\nWe keep the logs for 30", "\n\n\n\nWe keep the logs for 60"));
  expect(moved.judged).toEqual(["We keep the logs for 60 days."]);
  expect(moved.verdicts).toEqual(["contradicted", "supported"]);
  expect(moved.sentences[1].line).toBe(first.sentences[1].line + 2);
});

test("a change to a source reaches what is searched for, and what cites that source", async () => {
  await checkOut({ "logs.md": LOGS, "files.md": FILES });
  await verify();
  await checkOut({ "logs.md": LOGS.replace("30", "90"), "files.md": FILES });
  expect(await verify()).toMatchObject({ verdicts: ["contradicted", "supported"], judged: [expect.any(String)] });
  await checkOut({ "logs.md": LOGS, "files.md": "# Files\n\nAsk us about storage." });
  const { sentences, verdicts } = await verify();
  expect([verdicts[0], sentences[1].flags[0].kind]).toEqual(["supported", "stale"]);
});

test("another base address reaches a sentence that names one", async () => {
  const page = "We keep the logs for 30 days, as https://docs.example.com/logs.md says.";
  await checkOut({ "logs.md": LOGS });
  expect((await verify(page)).verdicts).toEqual(["unsupported"]);
  const { id, name } = await ensureCollection("default");
  await updateCollection(id, { name, baseUrl: "https://docs.example.com/" });
  expect((await verify(page)).judged).toEqual([page]);
});

test.each([
  ["checker", entailment],
  ["encoder", runModel],
])("what was made without the %s is not kept", async (name, model) => {
  const page = `We keep the ${name} logs for 30 days.`;
  await checkOut({ "logs.md": LOGS });
  await vi.mocked(model).withImplementation(
    () => Promise.reject(new Problem("unavailable", "It is down.")),
    () => verify(page),
  );
  expect((await verify(page)).judged).toEqual([page]);
  expect((await verify(page)).judged).toEqual([]);
});

test("deleting a collection leaves no verdict that quotes it", async () => {
  await checkOut({ "logs.md": LOGS });
  await verify("We keep the logs for 60 days.");
  expect(db().select().from(verdicts).all()).toMatchObject([{ result: expect.stringContaining("30 days") }]);
  await closeCollection((await ensureCollection("default")).id);
  expect(db().select().from(verdicts).all()).toEqual([]);
});
