import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { addPolicy } from "#e2e/harness/article-to-review";
import { POST as check } from "../check/route";
import { POST as verify } from "./route";

beforeEach(async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  await addPolicy("# Policy\n\nLogs are kept for 30 days.");
  return () => vi.unstubAllEnvs();
});

async function post(handler, sent) {
  const body = sent instanceof FormData || typeof sent === "string" ? sent : JSON.stringify(sent);
  const response = await handler(new Request("http://localhost/", { method: "POST", body }), { params: {} });
  const lines = (await response.text()).trim().split("\n");
  return [response.status, ...lines.map((line) => JSON.parse(line))];
}

test("pages sent as text get a line a sentence, and a summary", async () => {
  const text = "Logs are kept for 30 days.\n\nLogs are kept for 90 days.";
  expect(await post(verify, { pages: [{ name: "logs.md", text }] })).toMatchObject([
    200,
    { file: "logs.md", line: 1, verdict: "quoted", flagged: false, evidence: [{ origin: "policy.md" }] },
    { line: 3, verdict: "contradicted", flagged: true },
    { summary: { sentences: 2, flagged: 1, unreadable: 0, passed: false } },
  ]);
});

test("files pass only if all can be read", async () => {
  const form = new FormData();
  form.append("page", new File(["<p>Logs are kept for 30 days.</p>"], "logs.html"));
  expect((await post(verify, form)).at(-1)).toMatchObject({ summary: { sentences: 1, passed: true } });
  form.append("page", new File(["Not a Word file"], "broken.docx"));
  expect((await post(verify, form)).slice(2)).toMatchObject([
    { file: "broken.docx", unreadable: expect.any(String) },
    { summary: { unreadable: 1, passed: false } },
  ]);
});

test.each([
  ["{", 400, "Send JSON"],
  [{ pages: [{ name: "a.md" }] }, 400, "either text or a file"],
  [{ pages: [] }, 404, "no page"],
  [{ collection: "other", pages: [{ text: "Hello." }] }, 404, "no collection named"],
])("%j is refused before any line is sent", async (body, status, words) => {
  const [given, reply] = await post(verify, body);
  expect([given, JSON.stringify(reply)]).toEqual([status, expect.stringContaining(words)]);
});

test("claims get a verdict each", async () => {
  const claims = [{ id: 7, claim: "Logs are kept for 9 days.", evidence: "Logs are kept for 30 days." }];
  expect(await post(check, { claims })).toMatchObject([200, { id: 7, verdict: "contradicted", score: 0 }]);
});
