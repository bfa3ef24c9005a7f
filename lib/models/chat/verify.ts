import type { Prompt } from "#lib/domain/models/chat";
import { defaultCapabilities, type ProviderCapabilities } from "./capabilities";
import { isModel, listModels } from "./discover";
import type { Endpoint } from "./endpoint";
import { problemOf } from "./failure";
import { negotiate } from "./negotiate";
import type { Response } from "./request";

/** A small real call outside any run. It gives way on refused parameters and retries nothing else. */
export async function smallCall(
  endpoint: Endpoint,
  call: { prompt: Prompt; maxTokens: number; idleMs: number },
): Promise<Response & { sent: ProviderCapabilities }> {
  // Loaded late, so that commands and pages which only read the settings do not pay for the SDK.
  const { request } = await import("./request");
  return negotiate(defaultCapabilities(), async (capabilities) => ({
    ...(await request({ ...call, endpoint, capabilities, name: "test", temperature: 0 })),
    prompt: call.prompt,
  }));
}

const WRONG_SETTING = new Set(["key", "quota", "model", "address", "unreachable"]);

/** Throws if the address, key or model name is wrong. It spends nothing if the server lists the model. */
export async function verifyEndpoint(endpoint: Endpoint): Promise<void> {
  const listing = await listModels(endpoint);
  if ("kind" in listing && listing.kind === "unreachable") throw problemOf(listing, endpoint);
  const listed = "value" in listing ? listing.value : [];
  // llama.cpp answers to any name.
  if (listed.some(({ id, owned_by }) => isModel(id, endpoint.model) || owned_by === "llamacpp")) return;

  // Gateways take aliases that they do not list, and some keys may chat but not list, so only a call can tell.
  const prompt = { instructions: "Reply with one word.", input: "Say OK.", schema: null };
  const { failure } = await smallCall(endpoint, { prompt, maxTokens: 16, idleMs: 20_000 });
  if (!failure || !WRONG_SETTING.has(failure.kind)) return;
  if (!listed.length || (failure.kind !== "model" && failure.kind !== "address")) throw problemOf(failure, endpoint);
  const some = listed.slice(0, 8).map(({ id }) => id.slice(0, 80));
  throw problemOf(
    { kind: "model", detail: `it has ${some.join(", ")}${listed.length > 8 ? " and more" : ""}` },
    endpoint,
  );
}
