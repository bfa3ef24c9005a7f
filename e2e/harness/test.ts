import AxeBuilder from "@axe-core/playwright";
import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { type App, type AppOptions, startApp } from "./app";

export { expect };

type Fixtures = {
  /** Set with `test.use`. For a value known only at run time, call `app.restart({ env })`. */
  appOptions: AppOptions;
  /** This test's own server and data folder. `page.goto("/")` leads to it. */
  app: App;
  /** Any console error fails the test, unless it matches a pattern given here, such as `/status of 404/`. */
  allowConsoleError(pattern: RegExp): void;
  /** A page in another browser profile: somebody else, with no cookies. */
  newVisitor(options?: BrowserContextOptions): Promise<Page>;
  consoleErrors: { watch(context: BrowserContext): void; allowed: RegExp[] };
};

export const test = base.extend<Fixtures>({
  appOptions: [{}, { option: true }],

  app: async ({ appOptions }, use, info) => {
    const app = await startApp(appOptions);
    await use(app);
    await app.dispose();
    if (info.status !== info.expectedStatus) console.error(`The server said:\n${app.output().slice(-4000)}`);
  },

  baseURL: ({ app }, use) => use(app.url),

  consoleErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      const allowed: RegExp[] = [];
      const watch = (watched: BrowserContext) => {
        watched.on("weberror", (event) => errors.push(String(event.error())));
        watched.on("console", (message) => {
          if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
        });
      };
      watch(context);
      await use({ watch, allowed });
      const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
      expect(unexpected, "errors in the browser's console").toEqual([]);
    },
    { auto: true },
  ],

  allowConsoleError: ({ consoleErrors }, use) => use((pattern) => consoleErrors.allowed.push(pattern)),

  newVisitor: async ({ browser, app, consoleErrors }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL: app.url, ...options });
      contexts.push(context);
      consoleErrors.watch(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** Fails on any violation that axe finds in the page as it is now. */
export async function expectAccessible(page: Page): Promise<void> {
  // Next.js streams the title in after the page.
  await expect(page).toHaveTitle(/./);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect(found, `accessibility of ${page.url()}`).toEqual([]);
}
