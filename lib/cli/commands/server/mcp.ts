import type { Command } from "commander";
import { serveMcpOnStdio } from "#lib/mcp/stdio";

export function define(command: Command): void {
  command.description("Serve an assistant over MCP, on standard input and output").action(async () => {
    await serveMcpOnStdio();
    // A call that the client left behind may still be waiting for a model.
    process.exit(0);
  });
}
