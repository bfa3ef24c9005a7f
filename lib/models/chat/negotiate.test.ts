import { expect, test } from "vitest";
import type { Prompt } from "#lib/domain/models/chat";
import { defaultCapabilities } from "./capabilities";
import type { Failure } from "./failure";
import { negotiate } from "./negotiate";

test("a new request id in the same refusal is no progress, so only the real cause is given up", async () => {
  const capabilities = defaultCapabilities();
  let requests = 0;
  await negotiate(capabilities, async ({ takesTemperature }) => {
    const detail = `Bad request (id: req_a${++requests}f)`;
    const failure: Failure = { kind: "rejected", detail, refused: { parameter: null, most: null } };
    return { prompt: { schema: {} } as Prompt, failure: takesTemperature ? failure : null };
  });
  expect(capabilities).toEqual({ ...defaultCapabilities(), takesTemperature: false });
});
