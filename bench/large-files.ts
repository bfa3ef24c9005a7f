// What a very large file costs everyone else: npm run bench -- large-files
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dataFolder } from "#db/folders";
import { type App, startApp } from "#e2e/harness/app";
import { collectionNamed } from "#lib/library/collection-named";
import { TOPIC, timePage } from "./client";
import { percentile } from "./statistics";

const ROWS = 50_000;
const CODE_BYTES = 9.6e6;
// Words alone, so that embedding the large file in the background is not what is measured.
const env = { HF_HUB_OFFLINE: "1", STORMDESK_MODELS: join(dataFolder(), "no-models") };

/** Time and memory of one `write`, as its own process reports them when it exits. */
function measureRun(app: App): string {
  const report = `process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;
  const output = execFileSync(
    process.execPath,
    ["--import", `data:text/javascript,${report}`, "bin/stormdesk.mjs", "write", TOPIC],
    {
      env: { ...process.env, ...env, STORMDESK_DATA: app.dataFolder, STORMDESK_ENV_FILE: "none" },
      stdio: ["ignore", "pipe", "ignore"],
      encoding: "utf8",
    },
  );
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output.trim().split("\n").at(-1) ?? "");
  return `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MB`;
}

async function add(app: App, path: string): Promise<void> {
  const { status, stderr } = await app.cli("add", path);
  if (status !== 0) throw new Error(stderr);
}

async function besideCodeBlock(app: App): Promise<void> {
  await add(app, "samples/larkspur");
  measureRun(app);
  console.log(`A run on the sample: ${measureRun(app)}`);
  let code = "";
  for (let line = 0; code.length < CODE_BYTES; line++) code += `const account${line} = cancel(plan, ${line % 977});\n`;
  const file = join(dataFolder(), "generated.md");
  writeFileSync(file, `# Generated client\n\n\`\`\`js\n${code}\`\`\`\n`);
  await add(app, file);
  console.log(`Beside a 9.6 MB code block: ${measureRun(app)}`);
}

async function healthDuringUpload(app: App, label: string, firstOrder: number): Promise<void> {
  const row = (at: number) =>
    `${firstOrder + at},Customer ${at % 977},City ${at % 89},Product ${at % 311},${at % 1000}.50,Sent after ${at % 14} days`;
  const body = ["Order,Customer,City,Product,Amount,Note", ...Array.from({ length: ROWS }, (_, at) => row(at))].join(
    "\n",
  );
  const { id } = await collectionNamed("default");
  await timePage(`${app.url}/api/health`);
  let reply: string | undefined;
  const upload = fetch(`${app.url}/api/library/${id}?origin=orders.csv&replace=true`, { method: "POST", body })
    .then((response) => response.text(), String)
    .then((text) => {
      reply = text;
    });
  const times: number[] = [];
  while (reply === undefined) times.push((await Promise.all([timePage(`${app.url}/api/health`), sleep(20)]))[0]);
  await upload;
  if (!/"status":"(added|changed)"/.test(reply)) throw new Error(reply);
  const [median, slowest] = [0.5, 1].map((share) => Math.round(percentile(times, share)));
  console.log(`Health while ${label} is stored: median ${median} ms, slowest ${slowest} ms of ${times.length}`);
}

const app = await startApp({ env });
try {
  await besideCodeBlock(app);
  process.env.STORMDESK_DATA = app.dataFolder;
  await healthDuringUpload(app, "a CSV of 50,000 rows", 100_000);
  await healthDuringUpload(app, "its next version", 200_000);
} finally {
  await app.dispose();
}
