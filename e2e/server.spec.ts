import { expect, test } from "./harness/test";

test("every page comes with a policy that lets only its own scripts run", async ({ page, allowConsoleError }) => {
  allowConsoleError(/status of 404/);
  const response = await page.goto("/no-such-page");
  const nonce = /'nonce-([^']+)'/.exec(response?.headers()["content-security-policy"] ?? "")?.[1];
  const scripts = (await response?.text())?.match(/<script[^>]*>/g) ?? [];
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
});
