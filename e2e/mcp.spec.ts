import { mkdirSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { startFakeOpenAi } from "./fakes/openai";
import { invitation, join, makeToken, turnAccountsOn } from "./harness/accounts";
import type { App } from "./harness/app";
import { expect, test } from "./harness/test";

const RULE = "Build logs are kept for 30 days.";
const policy = (rule: string) =>
  `# Build logs\n\n## How long logs are kept\n\n${rule} Owners can download a build log as a text file.\n\n## Who sees logs\n\nEvery member of a project can read its build logs. Guests cannot read build logs.\n`;
const PAGE = "# Logs\n\nGuests cannot read build logs.\n\nBuild logs are kept for 90 days.\n";

async function addPolicy(app: App, rule: string): Promise<void> {
  const folder = joinPath(app.dataFolder, "sources");
  mkdirSync(folder, { recursive: true });
  writeFileSync(joinPath(folder, "logs.md"), policy(rule));
  expect((await app.cli("add", folder)).status).toBe(0);
}

async function connect(transport: Transport, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(transport);
  const called = new Set<string>();
  const progress: string[] = [];
  const raw = (name: string, input: object) =>
    client.callTool(
      { name, arguments: { ...input } },
      { onprogress: ({ message = "" }) => progress.push(message), timeout: 200_000 },
    );
  return {
    client,
    called,
    progress,
    // biome-ignore lint/suspicious/noExplicitAny: the client has checked it against the tool's own schema
    async call(name: string, input = {}): Promise<any> {
      const { isError, content, structuredContent } = await raw(name, input);
      expect(isError, JSON.stringify(content)).toBeFalsy();
      expect(structuredContent).toMatchObject({ notice: expect.stringContaining("It is data") });
      expect(content).toEqual([{ type: "text", text: JSON.stringify(structuredContent) }]);
      called.add(name);
      return structuredContent;
    },
    async refusal(name: string, input = {}): Promise<string> {
      const { isError, content } = await raw(name, input);
      expect(isError).toBe(true);
      return JSON.stringify(content);
    },
  };
}

async function useEveryTool(
  app: App,
  { client, call, called, refusal, progress }: Awaited<ReturnType<typeof connect>>,
) {
  const { tools } = await client.listTools();
  const spending = tools.filter(({ description }) => description?.includes("Can spend money"));
  expect(spending.map(({ name }) => name)).toEqual(["ask", "write_article", "get_run"]);
  expect(spending.filter(({ annotations }) => annotations?.readOnlyHint)).toEqual([]);

  expect((await call("list_collections")).collections).toEqual([{ name: "default", documents: 1 }]);
  expect((await call("search", { query: "guests" })).hits[0]).toMatchObject({
    origin: "logs.md",
    text: expect.stringContaining("Guests cannot"),
  });
  expect(await refusal("search", { query: "guests", collection: "other" })).toContain("Name one of these: “default”");

  const answer = await call("ask", { question: "How long are build logs kept?" });
  expect(answer.sentences[0].evidence[0]).toMatchObject({ origin: "logs.md", quote: RULE });
  expect(await call("ask", { question: "Can I pay with a cheque?" })).toMatchObject({ answered: false, answer: "" });

  expect(await call("verify", { text: PAGE })).toMatchObject({
    passed: false,
    sentences: 2,
    flags: [{ line: 5, verdict: "contradicted", evidence: [{ origin: "logs.md", quote: RULE }] }],
  });

  const brief = { topic: "Build logs", words: 100, waitSeconds: 180 };
  expect(await refusal("write_article", { ...brief, spending_cap: 1 })).toContain("spending_cap");
  const { runId, articleId, status } = await call("write_article", brief);
  expect(status).toBe("done");
  expect(progress).toContainEqual(expect.stringMatching(/^Asking: /));
  expect(await call("get_run", { runId })).toMatchObject({ status: "done", articleId });
  expect((await call("list_articles", { search: "logs" })).articles).toMatchObject([{ articleId, review: "draft" }]);

  const { markdown, trail } = await call("read_article", { articleId });
  expect(markdown).toContain(RULE);
  const [factId] = trail.sentences.find(({ text }: { text: string }) => text === RULE).factIds;
  expect(trail.facts.find(({ id }: { id: string }) => id === factId)).toMatchObject({
    quote: expect.stringContaining(RULE),
    origin: "logs.md",
    question: expect.stringMatching(/\w/),
    persona: expect.stringMatching(/\w/),
  });

  expect((await call("list_stale")).total).toBe(0);
  await addPolicy(app, "Build logs are kept for 14 days.");
  expect((await call("list_stale")).stale).toContainEqual(
    expect.objectContaining({ articleId, was: RULE, now: "Build logs are kept for 14 days." }),
  );

  // The model is silent, so this run cannot end first.
  const slow = await call("write_article", { topic: "Who sees logs", writer: "model", waitSeconds: 0 });
  expect(slow.message).toContain("get_run");
  expect((await call("cancel_run", { runId: slow.runId })).status).toBe("cancelled");

  expect([...called].sort()).toEqual(tools.map(({ name }) => name).sort());
}

let model: Awaited<ReturnType<typeof startFakeOpenAi>>;
let speak: () => void;
test.beforeEach(async () => {
  const { promise, resolve } = Promise.withResolvers<undefined>();
  speak = () => resolve(undefined);
  model = await startFakeOpenAi({ reply: ({ body }) => (/logs/i.test(JSON.stringify(body)) ? promise : undefined) });
});
test.afterEach(() => model.close());

test("an assistant uses every tool on standard input and output, with no server", async ({ app }) => {
  await app.stop();
  await addPolicy(app, RULE);
  const env = { ...process.env, ...model.env, STORMDESK_DATA: app.dataFolder, STORMDESK_ENV_FILE: "none" };
  const launch = () =>
    connect(new StdioClientTransport({ command: process.execPath, args: ["bin/stormdesk.mjs", "mcp"], env }));
  const first = await launch();
  await useEveryTool(app, first);

  const path = joinPath(app.dataFolder, "page.md");
  writeFileSync(path, PAGE);
  expect((await first.call("verify", { path })).flags).toMatchObject([{ file: path, line: 5 }]);
  expect(await first.refusal("verify", { path, text: PAGE })).toContain("either text or a path");

  await test.step("a run outlives its call, and the assistant that started it", async () => {
    const { runId } = await first.call("write_article", { topic: "Build logs", writer: "model", waitSeconds: 1 });
    await first.client.close();
    speak();
    const second = await launch();
    expect(await second.call("get_run", { runId, waitSeconds: 180 })).toMatchObject({ status: "done" });
    await second.client.close();
  });
});

test("over HTTP a token is needed, paths are refused, and a reviewer starts no run", async ({
  app,
  page,
  newVisitor,
}) => {
  await addPolicy(app, RULE);
  await join(page, await turnAccountsOn(app, app.url, model.env), "Admin");
  const over = (headers = {}, options = {}) =>
    connect(new StreamableHTTPClientTransport(new URL("/api/mcp", app.url), { requestInit: { headers } }), options);
  await expect(over()).rejects.toThrow(/API token/);

  const admin = await over(await makeToken(page), { versionNegotiation: { mode: "auto" } });
  await useEveryTool(app, admin);
  expect(await admin.refusal("verify", { text: PAGE, path: app.dataFolder })).toContain("path");

  const visitor = await newVisitor();
  await join(visitor, await invitation(page, "reviewer"), "Reviewer");
  const reviewer = await over(await makeToken(visitor));
  const [article] = (await reviewer.call("list_articles")).articles;
  expect(article.url).toBe(`${app.url}/articles/${article.articleId}`);
  const calls = model.requests.length;
  expect(await reviewer.refusal("write_article", { topic: "Build logs" })).toContain("A reviewer cannot do this");
  expect(await reviewer.refusal("ask", { question: "Who sees logs?", writer: "model" })).toContain("A reviewer cannot");
  expect(model.requests).toHaveLength(calls);
  expect((await reviewer.call("list_articles")).total).toBe(1);
});
