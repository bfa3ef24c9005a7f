// Installs the lock file as each platform would, and checks that every native part is there. It runs none of them.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ALL = ["linux-x64", "linux-arm64", "darwin-arm64", "darwin-x64", "win32-x64", "win32-arm64"];

const partsFor = (os, cpu) => ({
  Node: `^node-(bin-)?${os.replace("32", "")}-${cpu}/bin/node`,
  SQLite: `^better-sqlite3/prebuilds/${os}-${cpu}.*node$`,
  esbuild: `^@esbuild/${os}-${cpu}/.*esbuild`,
  "Next.js": `^@next/swc-${os}-${cpu}.*node$`,
  Tailwind: `^@tailwindcss/oxide-${os}-${cpu}.*node$`,
  "Lightning CSS": `^lightningcss-${os}-${cpu}.*node$`,
  canvas: `^@napi-rs/canvas-${os}-${cpu}.*node$`,
  TypeScript: `^@typescript/.*${os}-${cpu}/.*tsc`,
  Biome: `^@biomejs/cli-${os}-${cpu}/biome`,
  Rolldown: `^@rolldown/binding-${os}-${cpu}.*node$`,
  ...(`${os}-${cpu}` !== "darwin-x64" && { "ONNX Runtime": `^onnxruntime-node/bin/.*/${os}/${cpu}/.*node$` }),
});

for (const platform of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  const [os, cpu] = platform.split("-");
  const folder = mkdtempSync(join(tmpdir(), "stormdesk-platform-"));
  try {
    for (const file of ["package.json", "package-lock.json", ".npmrc"])
      copyFileSync(new URL(`../${file}`, import.meta.url), join(folder, file));
    const flags = [
      `--os=${os}`,
      `--cpu=${cpu}`,
      "--libc=glibc",
      "--ignore-scripts",
      "--prefer-offline",
      "--loglevel=error",
    ];
    execFileSync("npm", ["ci", ...flags], { cwd: folder, stdio: ["ignore", "ignore", 2] });
    const files = readdirSync(join(folder, "node_modules"), { recursive: true });
    const missing = Object.entries(partsFor(os, cpu)).filter(([, path]) => !files.some((file) => file.match(path)));
    console.log(`${platform}: ${missing.length ? `lacks ${missing.map(([name]) => name).join(", ")}` : "complete"}`);
    if (missing.length) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
