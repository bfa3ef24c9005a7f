import { readFileSync } from "node:fs";
import type { ArticleJson } from "#lib/export/json";
import { startFakeOpenAi } from "./fakes/openai";
import { expect, expectAccessible, test } from "./harness/test";

const INSTRUCTION = "Keep only the main point";

test("a writer steers the research, rewrites, edits and exports", async ({ page, app, request }) => {
  test.slow();
  const rewriting = Promise.withResolvers<void>();
  const model = await startFakeOpenAi({
    async reply({ job, input }, usual) {
      if (job !== "section" || !input.includes(INSTRUCTION)) return undefined;
      await rewriting.promise;
      model.options.chunkDelayMs = 150;
      model.options.chunkSize = 4;
      return usual.split("\n\n")[0];
    },
  });
  await app.restart({ env: model.env });
  expect((await app.cli("add", "samples/larkspur/billing", "samples/larkspur/data")).status).toBe(0);
  const tab = (name: string) => page.getByRole("navigation", { name: "Article" }).getByRole("link", { name }).click();

  await test.step("brief", async () => {
    await page.goto("/new");
    await page.getByLabel("Topic").fill("Refunds and invoices");
    await page.getByLabel("Reader and purpose").fill("Customers who want money back");
    await page.getByText("Steering", { exact: true }).click();
    await page.getByLabel("Stop at the personas").check();
    await page.getByLabel("Stop at the outline").check();
    await page.getByRole("button", { name: "Start the research" }).click();
  });

  await test.step("change a persona", async () => {
    const persona = page.getByRole("group", { name: "Persona 2" });
    await persona.getByLabel("Name").fill("Bookkeeper");
    await persona.getByLabel("Focus").fill("receipts, tax, invoices");
    await page.getByRole("button", { name: "Start the interviews" }).click();
  });

  const approved = await test.step("reshape the outline", async () => {
    const section = (number: number) => page.getByRole("group", { name: `Section ${number}` });
    await section(1).getByLabel("Heading", { exact: true }).fill("Getting money back");
    await section(1).getByRole("button", { name: "Move down" }).click();
    await section(3).getByRole("button", { name: "Remove" }).click();
    const fields = await page.getByLabel("Heading", { exact: true }).all();
    const headings = await Promise.all(fields.map((field) => field.inputValue()));
    expect(headings[1]).toBe("Getting money back");
    await page.getByRole("button", { name: `Write ${headings.length} sections` }).click();
    return headings;
  });

  await page.getByRole("link", { name: "Read the article" }).click({ timeout: 120_000 });
  await page.waitForURL(/\/articles\/\w+$/);
  const address = new URL(page.url()).pathname;
  const stored = async (query = ""): Promise<ArticleJson> => (await request.get(`/api${address}${query}`)).json();
  const first = await stored();
  expect(first.sections.filter(({ level }) => level === 2).map(({ heading }) => heading)).toEqual(approved);
  expect(first.personas.map(({ name }) => name)).toContain("Bookkeeper");
  const published = async () => {
    await page.goto(`${address}?revision=1`);
    return page
      .getByRole("article")
      .locator("p, h2")
      .filter({ has: page.getByLabel(/^Citation/) })
      .allInnerTexts();
  };
  const permalinkBefore = await published();
  expect(permalinkBefore.length).toBeGreaterThan(2);

  await test.step("rewrite a section", async () => {
    await tab("Edit");
    await page.getByRole("button", { name: "Rewrite", exact: true }).click();
    await page.getByLabel("Section", { exact: true }).selectOption({ label: "Getting money back" });
    await page.getByLabel("Instruction").fill(INSTRUCTION);
    await page.getByRole("button", { name: "Rewrite the section" }).click();
    const proposal = page.getByRole("region", { name: "Proposed rewrite" });
    await expect(proposal).toBeVisible();
    await page.reload();
    await expect(proposal).toBeVisible();
    rewriting.resolve();
    await expect(proposal.locator("p[aria-busy]")).toBeVisible();
    await proposal.getByRole("button", { name: "Keep" }).click();
    await expect(page.getByText("Saved as revision 2")).toBeVisible();
    await expect(proposal).toBeHidden();
    model.options.chunkDelayMs = 0;
    const others = ({ sections }: ArticleJson) =>
      sections.flatMap(({ heading, sentences }) => (heading === approved[1] ? [] : sentences.map(({ text }) => text)));
    expect(others(await stored())).toEqual(others(first));
  });

  const question = "How long are backups kept?";
  await test.step("ask a question, and edit", async () => {
    await page.getByRole("button", { name: "Search", exact: true }).click();
    await page.getByLabel("Search the sources").fill(question);
    await page.getByRole("button", { name: "Find facts" }).click();
    await page.getByRole("textbox", { name: "Article text" }).press("ControlOrMeta+End");
    await page.keyboard.press("Enter");
    await page.keyboard.insertText("\nWe are glad to help. Backups do not last for ever.");
    await page
      .getByRole("list", { name: question })
      .getByRole("button", { name: "Cite at the cursor" })
      .first()
      .click();
    await page.getByLabel("Title", { exact: true }).fill("Refunds: AC/DC 返金");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.getByText("Saved as revision 3")).toBeVisible();
    await expect(page.getByRole("link", { name: /needs? a look/ })).toBeVisible({ timeout: 120_000 });

    const { sections, facts, questions, personas } = await stored();
    const [uncited, cited] = sections.at(-1)?.sentences.slice(-2) ?? [];
    expect(uncited).toMatchObject({ text: "We are glad to help.", verdict: "uncited" });
    const fact = facts.find(({ id }) => id === cited?.factIds[0]);
    const asked = questions.find(({ id }) => id === fact?.questionId);
    expect([asked?.text, personas.find(({ id }) => id === asked?.personaId)?.name]).toEqual([question, "Local user"]);
  });

  await test.step("export", async () => {
    await tab("Export");
    await expect(page.getByText(/^Flagged sentences/)).toBeVisible();
    await expectAccessible(page);
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download .md" }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe("Refunds-AC-DC-返金.md");
    const markdown = readFileSync(await download.path(), "utf8");
    expect(markdown).toMatch(/We are glad to help\. Backups do not last for ever\.\[\^\d+\]/);
    const printed = await app.cli("export", first.id, "--format", "md");
    expect(printed).toMatchObject({ status: 0, stdout: markdown, stderr: expect.stringContaining("flagged sentence") });
  });

  expect(await published()).toEqual(permalinkBefore);
  expect((await stored("?revision=1")).markdown).toBe(first.markdown);
  await model.close();
});
