import { afterEach, expect, test, vi } from "vitest";
import { commandLine } from "./command-line";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["/src/stormdesk", "start", "npm run -s cli -- serve"],
  ["/usr/lib/node_modules/stormdesk", "", "stormdesk serve"],
  ["C:\\npm\\node_modules\\stormdesk", "", "stormdesk serve"],
  ["/docs/node_modules/stormdesk", "exec", "npx stormdesk serve"],
])("a hint gives the command that works in %s", (root, npmCommand, expected) => {
  vi.stubEnv("STORMDESK_ROOT", root).stubEnv("npm_command", npmCommand);
  expect(commandLine("serve")).toBe(expected);
});
