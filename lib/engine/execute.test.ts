import { expect, it, vi } from "vitest";
import { deleteArticle, findArticle, loadArticle } from "#db/articles/articles";
import { closeDatabase, db } from "#db/client";
import { listCalls } from "#db/runs/calls";
import { appendEvent, readEvents } from "#db/runs/events";
import { claimRun, createLeasedRun, LEASE_MS, loadRun } from "#db/runs/runs";
import { modelRun, resumed, useFakeModel } from "#e2e/harness/model-run";
import { expectWholeTrail } from "#e2e/harness/trail";
import { claimsOf } from "#lib/domain/article/body";
import { type BriefInput, briefSchema } from "#lib/domain/run/brief";
import { viewOf } from "#lib/domain/run/run-view";
import { addSample } from "#lib/library/sample";
import { executeRun } from "./execute";
import { approveOutline, approvePersonas, cancelRun, queueArticle, queueTask, resumeRun } from "./queue";

const topic = "What happens to your account when you cancel";
const author = "Writer";

async function queue(fields: Partial<BriefInput>, requestKey?: string) {
  return queueArticle({ topic, collectionIds: [await addSample()], ...fields }, { author, requestKey });
}

async function workOnce(stop?: AbortSignal) {
  const run = (await claimRun()) ?? expect.fail("No run was waiting.");
  await executeRun(run, stop);
  return loadRun(run.id);
}

/** A worker that dies the moment it has stored one more step: no later write of it gets through, and its lease runs out. */
async function workForOneStep() {
  const sqlite = db().$client;
  sqlite.exec(`create temp trigger crash after insert on events when new.step is not null
    begin update runs set attempt = attempt + 1, leased_until = 0; end`);
  const run = await workOnce();
  sqlite.exec("drop trigger crash");
  return run;
}

it.each(["model", "quoting"] as const)(
  "finishes a run of the %s writer that is interrupted after every step in turn",
  async (writer) => {
    const fake = await useFakeModel();
    const small = { writer, perspectives: 1, turns: 2, words: 300 };
    let run = await queue(small);
    let interruptions = 0;
    for (; run.status !== "done"; interruptions++) run = await workForOneStep();

    const events = await readEvents(run.id);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect(interruptions).toBe(events.filter(({ step }) => step).length + 1);
    const article = await loadArticle(run.articleId);
    expectWholeTrail(article);
    // A call that was in flight is sent again, but one that was answered never is.
    const calls = await listCalls([run.id]);
    for (const { id, step } of calls.filter(({ status }) => status === "done")) {
      expect(calls.filter((call) => call.step === step && call.id > id && call.kind !== "re-ask")).toEqual([]);
    }
    expect(fake.requests.length).toBeLessThanOrEqual(calls.length);

    await queue(small);
    const undisturbed = await loadArticle((await workOnce()).articleId);
    const textOf = ({ sections }: typeof article) => claimsOf(sections).map(({ sentence }) => sentence.text);
    expect(textOf(article)).toEqual(textOf(undisturbed));
  },
);

it("lets another worker take a run only once its lease has run out, and refuses the first one's writes", async () => {
  const first = await createLeasedRun({ task: { kind: "article" }, brief: briefSchema.parse({ topic }), author });
  expect(await claimRun()).toBeNull();
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + LEASE_MS + 1);
  const second = await claimRun();
  clock.mockRestore();
  expect(second).toMatchObject({ id: first.id, attempt: 2 });
  await expect(appendEvent(first, "topics", { type: "topics.found", subjects: [] })).rejects.toMatchObject({
    code: "conflict",
  });
});

it("refuses a fact from a passage that its question did not retrieve", async () => {
  await useFakeModel();
  const { article } = await modelRun({ topic, perspectives: 0, turns: 1 });
  const fact = article?.research.turns[0]?.facts[0] ?? expect.fail("No fact");
  const run = await createLeasedRun({ task: { kind: "check" }, brief: briefSchema.parse({ topic }), author });
  await appendEvent(run, "a", { type: "interview.started", persona: { id: "p1", name: "Editor", focus: "" } });
  await appendEvent(run, "b", {
    type: "question.asked",
    question: { id: "q", personaId: "p1", turn: 1, text: "?", queries: [] },
  });
  const answered = appendEvent(run, "c", {
    type: "question.answered",
    questionId: "q",
    facts: [{ ...fact, id: "f", questionId: "q" }],
  });
  await expect(answered).rejects.toThrow(/FOREIGN KEY/);
  expect((await readEvents(run.id)).at(-1)?.step).toBe("b");
});

it("cancels while the model is silent, and stores nothing after that", async () => {
  const fake = await useFakeModel({ reply: () => ({ text: "", end: "silence" }) });
  const { id } = await queue({ writer: "model" });
  const working = workOnce();
  await vi.waitUntil(() => fake.requests.length > 0, { timeout: 60_000 });
  await cancelRun(id);
  expect((await working).status).toBe("cancelled");
  expect((await readEvents(id)).at(-1)).toMatchObject({ type: "status.changed", status: "cancelled" });
  await expect(resumeRun(id)).rejects.toThrow(/cancelled/);
});

it("hands a run back to the queue when its worker stops", async () => {
  const stopping = new AbortController();
  await useFakeModel({ reply: ({ job }) => void (job === "answer" && stopping.abort()) });
  await queue({ writer: "model", perspectives: 1, turns: 1 });
  expect((await workOnce(stopping.signal)).status).toBe("queued");
  expect((await workOnce()).status).toBe("done");
});

it("keeps what the other branches paid for when one fails", async () => {
  const quota = { status: 429, error: { message: "No credit", type: "insufficient_quota" } };
  const fake = await useFakeModel({ reply: ({ job }) => (job === "draft-outline" ? quota : undefined) });
  const paused = await modelRun({ topic, perspectives: 1, turns: 1 });
  expect(paused.run.status).toBe("paused");
  // A persona comes with its first question.
  const asks = () => fake.requests.filter(({ job }) => job === "ask" || job === "personas").length;
  fake.options.reply = undefined;
  expectWholeTrail((await resumed(paused)).article);
  expect(asks()).toBe(2);
});

it("pauses on a full disk with the cause, and goes on from a database that is whole", async () => {
  await useFakeModel();
  await queue({});
  const sqlite = db().$client;
  sqlite.pragma(`max_page_count = ${Number(sqlite.pragma("page_count", { simple: true })) + 4}`);
  // Freeing the reserve is what makes room on a real disk; here the limit goes with it.
  const space = await import("#db/disk-space");
  const freed = vi
    .spyOn(space, "spendReserve")
    .mockImplementation(() => void sqlite.pragma("max_page_count = 1000000"));
  const run = await workOnce();
  freed.mockRestore();
  expect(run).toMatchObject({ status: "paused", message: expect.stringContaining("is full") });

  closeDatabase();
  expect(db().$client.pragma("integrity_check", { simple: true })).toBe("ok");
  await resumeRun(run.id);
  expectWholeTrail(await loadArticle((await workOnce()).articleId));
});

it("makes one run of a double click, and two articles of a topic run twice", async () => {
  await useFakeModel();
  const [first, again, other] = [
    await queue({ words: 200 }, "a"),
    await queue({ words: 200 }, "a"),
    await queue({ words: 200 }, "b"),
  ];
  expect(again.id).toBe(first.id);
  await workOnce();
  await workOnce();
  expect(await claimRun()).toBeNull();
  await deleteArticle(first.articleId);
  expect(await findArticle(first.articleId)).toBeNull();
  expectWholeTrail(await findArticle(other.articleId));
});

it.each(["model", "quoting"] as const)(
  "waits for a person, and the %s writer writes exactly what they approved",
  async (writer) => {
    await useFakeModel();
    const { id, articleId } = await queue({ writer, stopAtPersonas: true, stopAtOutline: true });
    expect((await workOnce()).status).toBe("waiting");
    expect(await claimRun()).toBeNull();
    await expect(approveOutline(id, [{ heading: "Early", scope: "", subheadings: [], factIds: [] }])).rejects.toThrow(
      /not waiting/,
    );
    await approvePersonas(id, [{ name: "Key keeper", focus: "API keys" }]);

    expect((await workOnce()).status).toBe("waiting");
    const [one, two] = viewOf(await readEvents(id)).revisedOutline ?? [];
    const added = { scope: "", subheadings: [], factIds: [] };
    await queueTask(articleId, { kind: "question", text: "How long does a refund take to arrive?" }, { author });
    await workOnce();
    await approveOutline(id, [
      { ...two, heading: "Renamed" },
      one,
      { ...added, heading: "Uptime credits" },
      { ...added, heading: "Volcanoes" },
    ]);

    expect((await workOnce()).status).toBe("done");
    const article = await loadArticle(articleId);
    expectWholeTrail(article);
    expect(article.sections.filter(({ level }) => level === 2).map(({ heading }) => heading)).toEqual([
      "Renamed",
      one?.heading,
      "Uptime credits",
    ]);
    expect(article.warnings.join()).toContain("“Volcanoes” was dropped");
    expect(article.research.personas.map(({ name }) => name)).toEqual(["Basic fact writer", "Key keeper", author]);
  },
);
