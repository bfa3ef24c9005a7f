import { expect, it } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { readEvents } from "#db/runs/events";
import { claimRun } from "#db/runs/runs";
import { modelRun } from "#e2e/harness/model-run";
import { withoutModels } from "#e2e/harness/shelf";
import { expectWholeTrail } from "#e2e/harness/trail";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { statementsOf } from "#lib/domain/checking/statement";
import { briefFor } from "#lib/domain/gaps/gap";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import type { BriefInput } from "#lib/domain/run/brief";
import { viewOf } from "#lib/domain/run/run-view";
import { executeRun } from "#lib/engine/execute";
import { queueTask } from "#lib/engine/queue";
import { SAMPLE_TOPICS } from "#lib/library/sample";
import { lengthOf } from "#lib/storm/evidence/length";

withoutModels();

const topic = "What happens to your account when you cancel";

async function write(brief: Partial<BriefInput>, pages?: Record<string, string>): Promise<Article> {
  const { article, run } = await modelRun({ topic, writer: "quoting", ...brief }, pages);
  return article ?? expect.fail(`No article: ${run.message}`);
}
const textOf = ({ sections }: Pick<Article, "sections">) =>
  claimsOf(sections)
    .map(({ sentence }) => sentence.text)
    .join("\n");
const headingsOf = ({ sections }: Article) => sections.filter(({ level }) => level === 2).map(({ heading }) => heading);

function settingOf(article: Article, words: string): string {
  const found = claimsOf(article.sections).filter(({ sentence }) => sentence.text.includes(words));
  expect(found.length).toBeGreaterThan(0);
  return found.map(({ sentence }) => statementsOf(article).get(sentence.id).setting).join("\n");
}

it("writes the sample's article in the sources' own sentences, from several perspectives", async () => {
  const article = await write({});
  expectWholeTrail(article);
  expect(textOf(article)).toContain("All API keys are revoked");
  expect(textOf(article)).toContain("30 days after cancellation");
  expect(article.sections[0]).toMatchObject({ heading: null, blocks: [{ kind: "prose" }] });
  expect(
    new Set(article.research.turns.filter(({ facts }) => facts.length).map(({ personaId }) => personaId)).size,
  ).toBe(4);
  const evidence = evidenceOf(article.research);
  for (const { sentence, block } of claimsOf(article.sections)) {
    if (block.kind !== "row") expect(evidence.get(sentence.factIds[0] ?? "")?.fact.quote).toBe(sentence.text);
    expect(article.findings[sentence.id]).toMatchObject({ verdict: "quoted", lostScope: null });
  }
});

it("refuses a topic that the sources do not cover", async () => {
  const { run } = await modelRun({ topic: "Parental leave for employees", writer: "quoting" });
  expect(run.status).toBe("no-evidence");
});

it("writes for a gap only if the sources answer one of its questions", async () => {
  const [open, answered] = ["Do volunteers abroad get a farewell gift?", "Is there a cancellation fee?"];
  const statusFor = async (questions) =>
    (await modelRun({ writer: "quoting", words: 100, ...briefFor(topic, questions) })).run.status;
  expect([await statusFor([open]), await statusFor([open, answered])]).toEqual(["no-evidence", "done"]);
});

it.each([100, 400])("keeps within 1.2 times %i words", async (words) => {
  const length = lengthOf((await write({ words })).sections);
  expect(length).toBeLessThanOrEqual(words * 1.2);
  expect(length).toBeGreaterThan(words / 2);
});

const POLICY = `# Cancellation policy

You can cancel your account at any time from the billing page. We delete all data 30 days after you cancel the account.

## Before you cancel

Exports are prepared overnight by a scheduler. This means that you must request your account data a day before you cancel.

When you cancel, these parts of your account stop at once:

- Email forwarding
- Scheduled reports
`;

it("says which product, or which reader, a quoted rule is for", async () => {
  const article = await write(
    {},
    {
      "cancel.md": POLICY,
      "mail.md":
        "# PostBox subscriptions\n\nWhen you cancel the account, after 60 days we delete all data and release the address.",
      "death.md":
        "# Closing the account of someone who has died\n\nThe fastest way to cancel the account is to cancel the credit card.",
    },
  );
  expect(settingOf(article, "after 60 days")).toContain("PostBox");
  expect(settingOf(article, "credit card")).toContain("someone who has died");
  expect(textOf({ sections: article.sections.slice(0, 1) })).not.toMatch(/60 days|credit card/);
});

it("keeps a list with its lead-in, and a “this” with what it points to", async () => {
  const text = textOf(await write({}, { "cancel.md": POLICY }));
  expect(text).toContain("by a scheduler.\nThis means that");
  expect(text).toContain("stop at once:\nEmail forwarding\nScheduled reports");
});

it("shapes the page by its kind", async () => {
  const howTo = await write({ kind: "how-to", words: 400 });
  expect(proseMarkdown(howTo.sections)).toMatch(/^1\. /m);
  const briefing = await write({ kind: "briefing", words: 400 });
  expect(proseMarkdown(briefing.sections)).not.toMatch(/^1\. /m);
  expect(headingsOf(await write({ kind: "faq", words: 400 })).some((heading) => heading?.endsWith("?"))).toBe(true);
});

it("follows the disciplines, the outline and the documents to leave out", async () => {
  const article = await write({
    disciplines: ["API keys"],
    outline: ["API keys", "Data retention"],
    leaveOut: ["billing/refunds.md"],
  });
  expect(article.research.personas[1]?.name).toBe("API keys editor");
  expect(headingsOf(article)).toEqual(["API keys", "Data retention"]);
  expect(article.research.passages.map(({ document }) => document.title)).not.toContain("Refunds");
});

it("leans towards the product and the purpose that the brief names", async () => {
  const count = async (brief: Partial<BriefInput>, word: RegExp) =>
    textOf(await write({ words: 150, ...brief })).match(word)?.length ?? 0;
  expect(await count({ appliesTo: "Enterprise contracts" }, /enterprise/gi)).toBeGreaterThan(
    await count({}, /enterprise/gi),
  );
  expect(await count({ purpose: "moving a domain" }, /domain/gi)).toBeGreaterThan(await count({}, /domain/gi));
});

it("answers a person's question after the run, declines one that no source answers, and proposes a rewrite", async () => {
  const { id, sections } = await write({ words: 300 });
  async function carryOut(task: Parameters<typeof queueTask>[1]) {
    const run = await queueTask(id, task, { author: "Writer" });
    await executeRun((await claimRun()) ?? run);
    return viewOf(await readEvents(run.id));
  }
  await carryOut({ kind: "question", text: "When does an approved refund reach the payment method?" });
  await carryOut({ kind: "question", text: "How do volcanoes erupt?" });
  const [answered, declined] = (await loadArticle(id)).research.turns.slice(-2);
  expect(answered?.facts.map(({ quote }) => quote).join()).toContain("5 to 10 business days");
  expect(declined).toMatchObject({ turn: 2, facts: [] });

  const { written } = await carryOut({ kind: "rewrite", revision: 1, index: 1, instruction: "the final invoice" });
  expect(written[1]?.sections[0]?.heading).toBe(sections[1]?.heading);
  expect((await loadArticle(id)).latestRevision).toBe(1);
});

it.each(SAMPLE_TOPICS)("finds what it asks about, and repeats no heading as its subheading: %s", async (asked) => {
  const { research, sections } = await write({ topic: asked, topK: 1 });
  const aimed = research.turns.filter(({ text }) => text.startsWith("What does"));
  expect(aimed.length).toBeGreaterThan(0);
  expect(aimed.filter(({ facts }) => !facts.length).map(({ text }) => text)).toEqual([]);
  expect(sections.filter(({ heading }, at) => heading === sections[at - 1]?.heading)).toEqual([]);
});

it("gives a right only to the readers that its label names", async () => {
  const terms = `${POLICY}\n## Terms\n\n*Customers in Norway:*\n\nYou may cancel the account within 14 days and get all your money back.`;
  expect(settingOf(await write({}, { "cancel.md": terms }), "within 14 days")).toContain("Customers in Norway");
});

it("carries a rule's exception in the lead, and does not say the lead again in the body", async () => {
  const { sections } = await write({ topic: "How long we keep your data after cancellation", words: 200 });
  const [lead, body] = [textOf({ sections: sections.slice(0, 1) }), textOf({ sections: sections.slice(1) })];
  expect(lead).toMatch(/30 days after cancellation.*90 days instead of 30/s);
  expect(lead.split("\n").filter((sentence) => body.includes(sentence))).toEqual([]);
});

it("quotes both of two figures that differ, each in its place, and says so", async () => {
  const backups = "# Backups\n\nWe delete all data 60 days after you cancel the account.";
  const { article, warnings } = await modelRun({ topic, writer: "quoting" }, { "cancel.md": POLICY, "b.md": backups });
  expect(textOf(article ?? expect.fail())).toMatch(/30 days.*60 days|60 days.*30 days/s);
  expect(warnings.join()).toMatch(/The sources give .*60 days.* under “Backups”/);
});

it("keeps to the point of a narrow question in very few words", async () => {
  const article = await write({ topic: "How many requests a minute may an API key make", words: 100 });
  expect(textOf({ sections: article.sections.slice(0, 1) })).toMatch(/600 requests a minute.*429/s);
  expect(textOf(article)).not.toContain("cancelled account");
});

it("quotes a table as one, whichever of its cells are empty", async () => {
  const table = `| Plan | Notice to cancel the account | Fee | Data kept |
| --- | --- | --- | --- |
| Starter | | $5 | 30 days |
| Team | 14 days | | 60 days |
| Business | 30 days | $20 | |`;
  const article = await write({}, { "cancel.md": `${POLICY}\n## When you cancel an account, by plan\n\n${table}` });
  const tables = article.sections.flatMap(({ blocks }) => blocks).filter(({ kind }) => kind === "row");
  expect(tables.map(({ columns }) => columns)).toEqual([["Plan", "Notice to cancel the account", "Fee", "Data kept"]]);
  const rows = tables.flatMap(({ sentences }) => sentences);
  expect(rows.map(({ text }) => text)).toEqual([
    "Starter |  | $5 | 30 days",
    "Team | 14 days |  | 60 days",
    "Business | 30 days | $20 | ",
  ]);
  expect(rows.map(({ id }) => article.findings[id]?.verdict)).toEqual(["quoted", "quoted", "quoted"]);
});
