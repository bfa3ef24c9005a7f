import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./install.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** The machine's own Chromium or Chrome. Without one, Playwright uses the build that it downloads. */
export function systemBrowser() {
  return process.env.CHROMIUM_PATH || [...NAMES.map(onPath), MAC_CHROME].find((path) => path && existsSync(path));
}

export async function installBrowser() {
  const { chromium } = await import("@playwright/test");
  if (systemBrowser() || existsSync(chromium.executablePath())) return;
  console.error("Installing Chromium for the browser tests…");
  // A container often reaches its package mirror and nothing else. Ubuntu's package only points to a snap.
  if (process.getuid?.() === 0 && onPath("apt-get") && !existsSync("/etc/lsb-release")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "--no-install-recommends", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
  } else run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"]);
}
