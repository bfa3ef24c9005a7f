import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Queue } from "bullmq";
import fc from "fast-check";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { runCli } from "#e2e/harness/app";
import { NO_REDIS, QUEUE_PASSWORD, redisServer, startQueue } from "#e2e/harness/queue";
import { messageOf } from "#lib/domain/problem";
import { log } from "#lib/processes/log";
import { ENGLISH } from "#lib/search/encoders";
import { inBackground } from "../local/background";
import { runModel } from "../local/local-model";
import { causeOf, queueAddress } from "./address";
import { runModelOnNodes } from "./jobs";
import { modelKind } from "./kinds";
import { joinQueue, type Service } from "./node";
import { INPUT_SECONDS, PREFIX } from "./protocol";
import { modelService, offers } from "./services";
import { queueStatus } from "./status";

const SECRET = "The merger closes on Friday.";
const HERE = -1;
const PATIENTLY = { timeout: 30_000, interval: 20 };

function stubEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A real server, with nodes in this process whose model gives each text's length. */
async function setUp() {
  const server = await startQueue();
  stubEnv("STORMDESK_QUEUE_URL", server.url);
  const warn = vi.spyOn(log, "warn").mockImplementation(() => {});
  const redis = new Redis({ ...queueAddress().options, maxRetriesPerRequest: null }).on("error", () => {});
  const bull = new Queue(modelKind(ENGLISH.repository).queue, { connection: redis, prefix: PREFIX });
  bull.on("error", () => {});
  onTestFinished(async () => {
    redis.disconnect();
    await server.stop();
    warn.mockClear();
  });

  async function addNode(before: (texts: string[]) => unknown = () => {}, changes: Partial<Service> = {}) {
    const said: string[] = [];
    const node = await joinQueue(queueAddress(), (message) => said.push(message));
    const service = modelService(ENGLISH.repository, async (_, inputs) => {
      await before(inputs.map(String));
      return inputs.map((text) => Float32Array.of(text.length, 0.1));
    });
    await node.serve({ ...service, ...changes });
    onTestFinished(() => void node.stop().catch(() => {}));
    return { ...node, said };
  }

  /** Every value in the server, whatever its type. */
  async function contents() {
    const read = { string: "get", hash: "hgetall", set: "smembers", list: "lrange", zset: "zrange", stream: "xrange" };
    const range = { list: [0, -1], zset: [0, -1], stream: ["-", "+"] };
    const values = (await redis.keys("*")).map(async (key) => {
      const type = await redis.type(key);
      const command = Object(read)[type];
      return command && redis.call(command, key, ...(Object(range)[type] ?? []));
    });
    return JSON.stringify(await Promise.all(values));
  }

  // The link to an earlier test's server may notice its end only now.
  const isOfThisServer = (message: string) => !message.includes("redis://") || message.includes(`:${server.port}`);
  const told = () => warn.mock.calls.map(String).filter(isOfThisServer).join("\n");

  return { server, redis, bull, addNode, contents, told };
}

async function lengths(texts: string[], background = false) {
  const here = async (some: string[]) => some.map(() => Float32Array.of(HERE));
  return (await runModelOnNodes(ENGLISH, texts, background, here)).map(([length]) => length);
}

const never = () => new Promise(() => {});

describe("on a real server", () => {
  const withServer = (name: string, body: (tools: Awaited<ReturnType<typeof setUp>>) => Promise<void>) =>
    test(name, async ({ skip }) => (redisServer ? body(await setUp()) : skip(NO_REDIS)));

  withServer("a long call is shared out and comes back in order, leaving no text", async ({ addNode, contents }) => {
    const sizes: number[] = [];
    const shown: string[] = [];
    await addNode(async (texts) => sizes.push(texts.length) && shown.push(await contents()));
    await addNode((texts) => sizes.push(texts.length));
    const texts = Array.from({ length: 300 }, (_, at) => SECRET + "é".repeat(at));
    expect(await runModel(ENGLISH, texts)).toEqual(texts.map((text) => Float32Array.of(text.length, 0.1)));
    expect(Math.max(...sizes)).toBe(32);
    expect(shown.join()).toContain(SECRET);
    expect(await contents()).not.toContain(SECRET);
  });

  withServer("a person's job goes ahead of the bulk work that was waiting", async ({ addNode, bull }) => {
    const order: string[] = [];
    const gate = Promise.withResolvers<void>();
    await addNode((texts) => order.push(...texts) && gate.promise, { concurrency: 1 });
    const bulk = inBackground(() => Promise.all(["a", "b", "c"].map((text) => runModel(ENGLISH, [text]))));
    await vi.waitUntil(async () => order.length === 1 && (await bull.getPrioritizedCount()) === 2, PATIENTLY);
    const question = runModel(ENGLISH, ["Why?"]);
    await vi.waitUntil(() => bull.getWaitingCount(), PATIENTLY);
    expect(await queueStatus()).toMatchObject({
      kinds: expect.arrayContaining([{ label: ENGLISH.repository, nodes: 1, waiting: 3, active: 1 }]),
    });
    gate.resolve();
    await Promise.all([bulk, question]);
    expect(order).toEqual(["a", "Why?", "b", "c"]);
  });

  withServer("a node of another version gets no job, and is named as such", async ({ addNode, told }) => {
    const run = vi.fn();
    await addNode(run, { queue: "the-same-model-at-another-revision" });
    expect(await lengths(["abc"])).toEqual([HERE]);
    expect(run).not.toHaveBeenCalled();
    expect(told()).toContain(`another version of “${ENGLISH.repository}”. This machine does the work itself.`);
    expect(await queueStatus()).toMatchObject({ nodes: [{ takes: [], differs: [ENGLISH.repository] }] });
  });

  withServer("the host says when one node of two is gone", async ({ addNode, told }) => {
    const [leaving] = [await addNode(), await addNode()];
    expect([await lengths(["ab"]), told()]).toEqual([[2], ""]);
    await leaving.stop();
    await vi.waitUntil(async () => (await lengths(["ab"])) && told(), PATIENTLY);
    expect(told()).toMatch(/^The compute node \S+ is gone. The others take over its jobs.$/);
  });

  withServer("a node warns of a queue that saves to disk", async ({ addNode, redis }) => {
    const warns = async () => (await addNode()).said.join().includes("saves to disk");
    expect(await warns()).toBe(false);
    await redis.config("SET", "save", "3600 1");
    expect(await warns()).toBe(true);
  });

  withServer("a job that fails is tried on another node, while the first one rests", async ({ addNode, bull }) => {
    const broken = await addNode(() => Promise.reject(new Error("Out of memory.")));
    const gate = Promise.withResolvers<void>();
    await addNode(() => gate.promise, { concurrency: 1 });
    const made = Promise.all([lengths(["ab"]), lengths(["abc"])]);
    await vi.waitUntil(() => broken.said.join().includes("Out of memory."), PATIENTLY);
    gate.resolve();
    expect(await made).toEqual([[2], [3]]);
    expect(await bull.getFailedCount()).toBe(0);
  });

  withServer("a job that every attempt fails at comes back, leaving no text", async ({ addNode, contents, told }) => {
    const run = vi.fn(([text]) => Promise.reject(new Error(`Cannot read ${text}`)));
    await Promise.all([1, 2, 3, 4].map(() => addNode(run)));
    expect(await lengths([SECRET])).toEqual([HERE]);
    expect(run).toHaveBeenCalledTimes(3);
    expect(told()).toContain("The compute nodes failed at");
    expect(await contents()).not.toContain(SECRET);
  });

  withServer("text expires unless its host renews it, and a job without it is dropped", async (tools) => {
    const { addNode, redis, bull, contents, told } = tools;
    const gate = Promise.withResolvers<void>();
    const run = vi.fn(() => gate.promise);
    await addNode(run, { concurrency: 1 });
    const made = Promise.all([lengths(["first"]), lengths([SECRET])]);
    await vi.waitUntil(async () => run.mock.calls.length && (await bull.getWaitingCount()), PATIENTLY);
    const inputs = await redis.keys("*:input:*");
    expect(inputs).toHaveLength(2);
    for (const key of inputs) {
      expect(await redis.ttl(key)).toSatisfy((seconds) => seconds > 0 && seconds <= INPUT_SECONDS);
      await redis.expire(key, 0);
    }
    expect(await contents()).not.toContain(SECRET);
    gate.resolve();
    expect(await made).toEqual([[5], [HERE]]);
    expect(run).toHaveBeenCalledTimes(1);
    expect(told()).toContain("The queue has lost a job.");
  });

  withServer("when the last node leaves, what waits is taken back", async ({ addNode, bull, contents, told }) => {
    const gate = Promise.withResolvers<void>();
    const node = await addNode(() => gate.promise, { concurrency: 1 });
    const made = Promise.all([lengths(["first"]), lengths([SECRET])]);
    await vi.waitUntil(async () => (await bull.getActiveCount()) && bull.getWaitingCount(), PATIENTLY);
    const left = node.stop();
    gate.resolve();
    await left;
    expect(await made).toEqual([[5], [HERE]]);
    expect(told()).toMatch(/No compute node is connected to redis:\/\/127\.0\.0\.1:\d+\. This machine does/);
    expect(await bull.getWaitingCount()).toBe(0);
    expect(await contents()).not.toContain(SECRET);
  });

  withServer("the host works on when the server dies, and both find it again", async ({ server, addNode, told }) => {
    const run = vi.fn().mockImplementationOnce(never);
    const node = await addNode(run);
    const made = lengths(["abc"]);
    await vi.waitUntil(() => run.mock.calls.length, PATIENTLY);
    await server.stop();
    expect(await made).toEqual([HERE]);
    expect(await lengths(["abc"])).toEqual([HERE]);
    expect(told()).toContain(`The queue at redis://127.0.0.1:${server.port} cannot be used`);
    expect(await queueStatus()).toEqual({ state: "unusable", message: expect.stringContaining("ECONNREFUSED") });

    const again = await startQueue(server.port);
    onTestFinished(() => void again.stop());
    await vi.waitUntil(async () => (await lengths(["abc"]))[0] === 3, PATIENTLY);
    expect(node.said.filter((line) => line.startsWith("Connected"))).toHaveLength(2);
  });

  withServer("a wrong password is refused in words that do not hold it", async ({ server, told }) => {
    const url = server.url.replace("same", "sammy");
    stubEnv("STORMDESK_QUEUE_URL", url);
    expect(await lengths(["abc"])).toEqual([HERE]);
    const node = await runCli(dataFolder(), ["compute"], { env: { STORMDESK_QUEUE_URL: url } });
    expect(node.status).toBe(1);
    for (const words of [told(), node.stderr, JSON.stringify(await queueStatus())]) {
      expect(words).toContain("WRONGPASS");
      expect(words).not.toContain("sammy");
    }
  });
});

test("an address gives its parts, and however a password is typed it is not shown", () => {
  stubEnv("STORMDESK_QUEUE_URL", `rediss://desk:${encodeURIComponent(QUEUE_PASSWORD)}@queue.example/2`);
  expect(queueAddress()).toEqual({
    shown: "rediss://queue.example/2",
    options: {
      ...{ host: "queue.example", port: 6379, db: 2, username: "desk", password: QUEUE_PASSWORD },
      tls: { servername: "queue.example" },
    },
  });
  expect(causeOf(new Error(`ERR cannot parse ${QUEUE_PASSWORD}`), queueAddress())).toBe("ERR cannot parse …");

  const passwords = fc.array(fc.constantFrom("qz", "77", ..."/?#@%: \\["), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(passwords, fc.constantFrom("", "desk"), (parts, user) => {
      process.env.STORMDESK_QUEUE_URL = `redis://${user}:${parts.join("")}@queue.example`;
      let shown = "";
      try {
        shown = queueAddress().shown;
      } catch (error) {
        shown = messageOf(error);
      }
      expect(shown).not.toMatch(/qz|77/);
    }),
    { numRuns: 1000 },
  );
});

test("a node offers no model whose files are not the pinned ones", async () => {
  stubEnv("STORMDESK_MODELS", dataFolder());
  mkdirSync(join(dataFolder(), ENGLISH.repository, "onnx"), { recursive: true });
  for (const file of [ENGLISH.file, "tokenizer.json", "tokenizer_config.json"])
    writeFileSync(join(dataFolder(), ENGLISH.repository, file), "other weights");
  const offer = offers().find(({ label }) => label === ENGLISH.repository);
  await expect(offer?.prepare()).rejects.toThrow("is damaged, or of another revision");
});
