import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { type Loopback, startLoopback } from "#e2e/fakes/loopback";
import { ENCODERS, ENGLISH } from "#lib/search/encoders";
import { MULTILINGUAL_RERANKER, RERANKER } from "#lib/search/rerank";
import { ANSWERABILITY_MODEL } from "../reading/answerable";
import { READING_MODEL } from "../reading/find-spans";
import { cachedPath, download, downloadUnderway, downloadVerified } from "./download";
import { runModel } from "./local-model";
import { PINNED_MODELS } from "./pinned";

let hub: Loopback;
let answer: (response: ServerResponse) => void;
const stored = () => readdirSync(cachedPath("maker/model", ""));

beforeEach(async () => {
  answer = (response) => response.writeHead(200, { "content-length": 7 }).end("weights");
  hub = await startLoopback((_, response) => answer(response));
  vi.stubEnv("HF_ENDPOINT", `${hub.url}/`);
  vi.stubEnv("HF_HUB_OFFLINE", "");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await hub.close();
});

it("fetches a file once, with progress", async () => {
  const onProgress = vi.fn();
  const path = await download("maker/model", "onnx/model.onnx", { onProgress });
  await download("maker/model", "onnx/model.onnx");
  expect(readFileSync(path, "utf8")).toBe("weights");
  expect(hub.requests.map(({ url }) => url.pathname)).toEqual(["/maker/model/resolve/main/onnx/model.onnx"]);
  expect(onProgress).toHaveBeenLastCalledWith({ received: 7, total: 7 });
});

it("fetches a file once, when many ask for it at the same moment", async () => {
  await Promise.all(Array.from({ length: 16 }, () => download("maker/model", "file")));
  expect(hub.requests).toHaveLength(1);
});

it("waits for a mirror that is slow to send weights, but not for one that sends nothing", async () => {
  const held: ServerResponse[] = [];
  answer = (response) => held.push(response);
  const weights = download("maker/model", "model.safetensors");
  await vi.waitUntil(() => held.length, 10_000);
  await expect(downloadVerified(ENGLISH.repository)).rejects.toThrow("it did not answer in time");
  await sleep(1000);
  held[0].end("weights");
  expect(readFileSync(await weights, "utf8")).toBe("weights");
});

it("shows a download that is under way, and waits for it instead of starting another", async () => {
  let finish = () => {};
  answer = (response) => {
    response.writeHead(200, { "content-length": 7 }).write("wei");
    finish = () => response.end("ghts");
  };
  const first = download("maker/model", "file");
  await vi.waitFor(() => expect(downloadUnderway("maker/model", "file")).toEqual({ received: 3, total: 7 }), 10_000);
  const second = download("maker/model", "file");
  finish();
  expect(readFileSync(await second, "utf8")).toBe("weights");
  await first;
  expect(hub.requests).toHaveLength(1);
});

/** Sends three bytes, and breaks off unless they are the last. */
const inPieces = (response: ServerResponse) => {
  const from = Number(/\d+/.exec(hub.requests.at(-1)?.headers.range ?? "0"));
  const piece = "weights".slice(from, from + 3);
  response.writeHead(from ? 206 : 200, { "content-length": 7 - from });
  response.write(piece, () => setTimeout(() => (from + 3 < 7 ? response.destroy() : response.end()), 50));
};
const WEIGHTS = hash("sha256", "weights");
PINNED_MODELS["maker/pinned"] = { revision: "c0ffee", files: { file: WEIGHTS } };

it("keeps nothing under its name of a download that breaks off", async () => {
  answer = (response) => response.writeHead(200, { "content-length": 7 }).write("wei", () => response.destroy());
  await expect(download("maker/model", "file")).rejects.toMatchObject({ code: "unavailable" });
  expect(stored()).not.toContain("file");
  expect(downloadUnderway("maker/model", "file")).toBeNull();
});

it("asks for the pinned revision, and goes on from where it broke off", async () => {
  answer = inPieces;
  expect(readFileSync(await download("maker/pinned", "file"), "utf8")).toBe("weights");
  expect(hub.requests.map(({ headers }) => headers.range)).toEqual([undefined, "bytes=3-", "bytes=6-"]);
  expect(hub.requests[0]?.url.pathname).toBe("/maker/pinned/resolve/c0ffee/file");
  expect(readdirSync(cachedPath("maker/pinned", ""))).toEqual(["file"]);
});

it.each(["maker/pinned", "maker/model"])("refuses a file of %s that does not match its checksum", async (model) => {
  answer = (response) => response.writeHead(200, { "x-linked-etag": `"${WEIGHTS}"` }).end("wrights");
  await expect(download(model, "file")).rejects.toThrow("checksum");
  expect(readdirSync(cachedPath(model, ""))).toEqual(["last-failure.txt"]);
});

it("waits out a rate limit, and sends HF_TOKEN to the hub and not to its storage", async () => {
  vi.stubEnv("HF_TOKEN", "hf_example");
  const storage = await startLoopback((_, response) => response.end("weights"));
  answer = (response) =>
    hub.requests.length === 1
      ? response.writeHead(429, { ratelimit: '"resolvers";r=0;t=0' }).end()
      : response.writeHead(302, { location: storage.url }).end();
  await download("maker/pinned", "file").finally(storage.close);
  const sent = [...hub.requests, ...storage.requests].map(({ headers }) => headers.authorization);
  expect(sent).toEqual(["Bearer hf_example", "Bearer hf_example", undefined]);
});

it("downloads nothing on an Intel Mac, and says why", async () => {
  vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  vi.spyOn(process, "arch", "get").mockReturnValue("x64");
  await expect(download("maker/model", "file").finally(vi.restoreAllMocks)).rejects.toThrow("Intel Macs");
  expect(hub.requests).toEqual([]);
});

it("has every model for search and answers pinned", () => {
  for (const { repository, file } of [...ENCODERS, RERANKER, MULTILINGUAL_RERANKER, READING_MODEL, ANSWERABILITY_MODEL])
    expect(PINNED_MODELS[repository]?.files[file]).toHaveLength(64);
});

it("does not take a proxy's sign-in page for the model", async () => {
  answer = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Sign in");
  await expect(download("maker/model", "file")).rejects.toThrow("a web page");
});

it("remembers a failure for a while, then tries again", async () => {
  const works = answer;
  answer = (response) => response.writeHead(403).end();
  await expect(download("maker/model", "file")).rejects.toThrow("answered 403");
  answer = works;
  await expect(download("maker/model", "file")).rejects.toThrow("answered 403");
  expect(hub.requests).toHaveLength(1);
  utimesSync(cachedPath("maker/model", "last-failure.txt"), 0, 0);
  expect(readFileSync(await download("maker/model", "file"), "utf8")).toBe("weights");
});

it("clears away what a killed process left", async () => {
  mkdirSync(cachedPath("maker/model", ""), { recursive: true });
  writeFileSync(cachedPath("maker/model", "file.dead.7.part"), "wei");
  utimesSync(cachedPath("maker/model", "file.dead.7.part"), 0, 0);
  await download("maker/model", "file");
  expect(stored()).toEqual(["file"]);
});

it("sends nothing when downloads are forbidden", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  await expect(download("maker/model", "file")).rejects.toThrow("HF_HUB_OFFLINE");
  expect(hub.requests).toEqual([]);
});

it("names the folder of a model whose files are damaged", async () => {
  const model = { repository: "maker/model", file: "model.onnx", maxTokens: 16, output: "embedding" } as const;
  await expect(runModel(model, ["text"])).rejects.toThrow(cachedPath("maker/model", ""));
});

it("takes a pinned file from a mirror that has only main, if it is the same file", async () => {
  let held = "weights";
  answer = (response) =>
    hub.requests.at(-1)?.url.pathname.includes("/main/") ? response.end(held) : response.writeHead(404).end();
  expect(readFileSync(await download("maker/pinned", "file"), "utf8")).toBe("weights");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "other-models"));
  held = "newer weights";
  await expect(download("maker/pinned", "file")).rejects.toThrow("checksum");
});
