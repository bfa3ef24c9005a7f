import { join } from "node:path";
import { startFakeOpenAi } from "./fakes/openai";
import { expect, test } from "./harness/test";

const SAMPLE = join(import.meta.dirname, "../samples/larkspur");

test("a run goes on by itself after the server is killed mid-interview, and pays for nothing twice", async ({
  app,
  page,
  request,
  allowConsoleError,
}) => {
  allowConsoleError(/net::ERR_|Failed to fetch/);
  let answers = 0;
  let killed = false;
  const fake = await startFakeOpenAi({
    reply: ({ job }) => (job === "answer" && !killed && ++answers > 4 ? { text: "", end: "silence" } : undefined),
  });
  await app.restart({ env: fake.env });
  await app.cli("add", SAMPLE);
  const started = await request.post("/api/runs", { data: { topic: "What happens to your account when you cancel" } });
  expect(started.status()).toBe(202);
  const { id } = await started.json();
  await page.goto(`/runs/${id}`);
  await expect.poll(() => answers, { timeout: 60_000 }).toBeGreaterThanOrEqual(8);

  await app.stop("SIGKILL");
  killed = true;
  await app.restart();
  const run = async () => (await request.get(`/api/runs/${id}`)).json();
  await expect.poll(async () => (await run()).status, { timeout: 90_000 }).toBe("done");
  await expect(page.getByRole("link", { name: /Read the article/ }).first()).toBeVisible();

  const paid = fake.requests
    .filter(({ finishedAt }) => finishedAt)
    .map(({ instructions, input }) => instructions + input);
  expect(new Set(paid).size).toBe(paid.length);
  const stream = await (await request.get(`/api/runs/${id}/events`)).text();
  const ids = [...stream.matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));
  expect(ids).toEqual(ids.map((_, index) => index + 1));
  const tail = await request.get(`/api/runs/${id}/events`, { headers: { "Last-Event-ID": String(ids.length - 1) } });
  expect((await tail.text()).match(/^id: /gm)).toHaveLength(1);

  const article = await (await request.get(`/api/articles/${(await run()).articleId}`)).json();
  expect(article.questions).toHaveLength(12);
  for (const { factIds } of article.sections.flatMap(({ sentences }: { sentences: object[] }) => sentences)) {
    const fact = article.facts.find((one: { id: string }) => one.id === factIds[0]);
    const passage = article.passages.find((one: { id: string }) => one.id === fact.passageId);
    expect(passage.text.slice(fact.start, fact.end)).toBe(fact.quote);
    expect(article.questions.find((one: { id: string }) => one.id === fact.questionId).passageIds).toContain(
      passage.id,
    );
  }
  await fake.close();
});

test("the routes refuse bad requests with a status and the cause", async ({ request }) => {
  const refusals = [
    [
      await request.post("/api/runs", { data: "{", headers: { "content-type": "application/json" } }),
      400,
      /JSON|object/,
    ],
    [await request.post("/api/runs", { data: { topic: " " } }), 400, /topic/],
    [await request.post("/api/runs", { data: { topic: "Refunds", turns: 99 } }), 400, /turns/],
    [await request.post("/api/runs", { data: { topic: "Refunds", collection: "missing" } }), 404, /“missing”/],
    [await request.get("/api/runs/nothing"), 404, /no run/],
    [await request.get("/api/runs/nothing/events"), 404, /no run/],
    [await request.get("/api/articles/nothing"), 404, /no article/],
  ] as const;
  for (const [response, status, message] of refusals) {
    expect(response.status()).toBe(status);
    expect(await response.json()).toEqual({
      error: { code: expect.any(String), message: expect.stringMatching(message) },
    });
  }
  expect((await request.get("/api/health")).status()).toBe(200);
});
