#!/usr/bin/env node
import { fileURLToPath } from "node:url";

process.env.STORMDESK_ROOT = fileURLToPath(new URL("..", import.meta.url));
process.env.NEXT_TELEMETRY_DISABLED = "1";
process.env.ORT_DISABLE_TELEMETRY = "1";

await import("tsx/esm");
await import("../lib/cli/main.ts");
