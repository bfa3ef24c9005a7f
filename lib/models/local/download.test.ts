import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { type Loopback, startLoopback } from "#e2e/fakes/loopback";
import { cachedPath, download, downloadUnderway } from "./download";
import { runModel } from "./local-model";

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

it("keeps nothing of a download that breaks off", async () => {
  answer = (response) => response.writeHead(200, { "content-length": 7 }).write("wei", () => response.destroy());
  await expect(download("maker/model", "file")).rejects.toMatchObject({ code: "unavailable" });
  expect(stored()).toEqual(["last-failure.txt"]);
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
