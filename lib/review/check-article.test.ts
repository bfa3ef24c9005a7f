import { beforeEach, describe, expect, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { saveFinding } from "#db/articles/findings";
import { saveRevision } from "#db/articles/revisions";
import { ensureCollection } from "#db/library/collections";
import { articleToReview } from "#e2e/harness/article-to-review";
import { evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { type Finding, isFlagged } from "#lib/domain/checking/verdict";
import { addFile } from "#lib/library/add-file";
import { checkArticle } from "./check-article";
import { otherPassagesFinder } from "./other-passages";

beforeEach(() => void vi.stubEnv("STORMDESK_CHECKER", "off"));

async function findingsOf(articleId: string, options = {}): Promise<(Finding | undefined)[]> {
  await checkArticle(articleId, options);
  const { sections, findings } = await loadArticle(articleId);
  return claimsOf(sections).map(({ sentence }) => findings[sentence.id]);
}

const checked = async (source: string, markdown: string) => findingsOf(await articleToReview(source, markdown));

async function addPage(text: string): Promise<void> {
  await addFile({ collectionId: (await ensureCollection("default")).id, origin: "other.md", bytes: Buffer.from(text) });
}

test("gives every sentence a verdict, and says why the model was not asked", async () => {
  const findings = await checked(
    "# Policy\n\nLogs are kept for 30 days.\n\n| Plan | Storage |\n| --- | --- |\n| Team | 50 GB |",
    `Logs are kept for 30 days.[@1] Logs last 90 days.[@1] Logs last a month.[@1] We care.

| Plan | Storage |
| --- | --- |
| Team | 50 GB [@2] |
| Team | 50 TB [@2] |`,
  );
  const verdicts = ["quoted", "contradicted", "unchecked", "uncited", "quoted", "contradicted"];
  expect(findings.map((finding) => finding?.verdict)).toEqual(verdicts);
  expect(findings[2]?.reason).toContain("STORMDESK_CHECKER");
});

test("the language model's doubt lowers a verdict, never raises one, and outlasts the next check", async () => {
  const id = await articleToReview("Logs are kept for 30 days.", "Logs last a month.[@1] Logs last 90 days.[@1]");
  const doubts = claimsOf((await loadArticle(id)).sections).map(({ sentence }) => ({
    sentenceId: sentence.id,
    verdict: "partial",
    reason: "A month is vague.",
  }));
  await checkArticle(id, { doubts: doubts.map((doubt) => ({ ...doubt, verdict: "partial" as const })) });
  const content = { sections: (await loadArticle(id)).sections, title: "Another title", heldBack: [] };
  await saveRevision({ articleId: id, after: 1, content, author: "Writer", note: "" });
  expect(await findingsOf(id)).toMatchObject([
    { verdict: "partial", reason: expect.stringContaining("A month is vague.") },
    { verdict: "contradicted" },
  ]);
});

test("a quoted table with two column names swapped is contradicted", async () => {
  const table = (first, second, mark) =>
    `| Plan | ${first} | ${second} |\n| --- | --- | --- |\n| Team | 50 GB | 2 TB ${mark} |`;
  expect(await checked(table("Storage", "Traffic", ""), table("Traffic", "Storage", "[@1]"))).toMatchObject([
    { verdict: "contradicted", atIssue: { said: ["50 GB"], source: ["2 TB"] } },
  ]);
});

test("a heading that makes a claim is checked, and judged again when it is edited", async () => {
  const articleId = await articleToReview(
    "Logs are kept for 30 days.",
    "## Logs stay for 90 days\n\nLogs are kept for 30 days.[@1]",
  );
  expect((await findingsOf(articleId))[0]?.heading).toMatch(/90 days.*30 days/);
  const { sections, title } = await loadArticle(articleId);
  sections[1].heading = "Logs stay for 30 days";
  await saveRevision({ articleId, after: 1, content: { sections, title, heldBack: [] }, author: "Writer", note: "" });
  expect(isFlagged((await findingsOf(articleId))[0])).toBe(false);
});

test("a language model's clearing lifts the flags until the sentence's scope changes", async () => {
  const articleId = await articleToReview("If a trial has expired, files are deleted.", "Files are deleted.[@1]");
  const [finding] = await findingsOf(articleId);
  const { sections } = await loadArticle(articleId);
  await saveFinding(articleId, claimsOf(sections)[0].sentence.id, { ...finding, cleared: "The page is about trials." });
  expect(isFlagged((await findingsOf(articleId))[0])).toBe(false);
  await saveRevision({
    articleId,
    after: 1,
    content: { sections, title: "Paid plans", heldBack: [] },
    author: "Writer",
    note: "",
  });
  expect(isFlagged((await findingsOf(articleId))[0])).toBe(true);
});

test("a verdict of release 0.1.0 is not lost to a check that has no model", async () => {
  const articleId = await articleToReview("Logs are kept for 30 days.", "Logs last a month.[@1]");
  const old = { verdict: "supported", score: 0.9, reason: "Fine.", lostScope: null, others: [] };
  await saveFinding(articleId, claimsOf((await loadArticle(articleId)).sections)[0].sentence.id, old);
  expect(await findingsOf(articleId)).toEqual([old]);
});

test("what a quote calls “it” may be named from the sentence before", async () => {
  const source = "Release 4 keeps logs. After that it deletes them.";
  expect(await checked(source, "Release 4 then deletes the logs.[@2]")).toMatchObject([{ verdict: "unchecked" }]);
});

describe("scope", () => {
  const PRODUCT = "# Closing\n\n## Larkspur Mail\n\nAfter 60 days we delete all data. You can export Mail first.";
  const RULE = "After 60 days we delete all data.[@1]";

  test.each([
    [PRODUCT, RULE, "Larkspur Mail"],
    [
      "# Help for someone whose relative has died\n\nCancelling the card is fastest.",
      "Cancelling the card is fastest.[@1]",
      "died",
    ],
    [
      "# Closing\n\nFor trial accounts:\n\n- Accounts close after 30 days.",
      "Accounts close after 30 days.[@2]",
      "For trial accounts",
    ],
  ])("is lost when an exact quote is offered to everyone: %#", async (source, markdown, scope) => {
    const [finding] = await checked(source, markdown);
    expect(finding).toMatchObject({ verdict: "quoted", lostScope: expect.stringContaining(scope) });
    expect(isFlagged(finding)).toBe(true);
  });

  test("is lost under a label, which a page's title is not", async () => {
    const right = "You may withdraw within 14 days.";
    const [labelled] = await checked(`# Terms\n\n## Rights\n\n**European users:**\n\n${right}`, `${right}[@2]`);
    expect(labelled?.lostScope).toContain("European users");
    const [titled] = await checked(`# Ten tips for Larkspur Mail\n\n${right} Ask Mail for help.`, `${right}[@1]`);
    expect(isFlagged(titled)).toBe(false);
  });

  test("a name that a title merely mentions is a note", async () => {
    const [finding] = await checked("# All about ShopKit themes\n\nThemes can be reset.", "Themes can be reset.[@1]");
    expect(finding).toMatchObject({ lostScope: null, notes: [expect.stringContaining("ShopKit")] });
  });

  test.each([
    ["the sentence", "Mail deletes all data after 60 days.[@1]"],
    ["a run-in label", `**For Mail:** ${RULE}`],
    ["a lead-in", `In Mail:\n\n- ${RULE}`],
    ["a heading further up", `## Mail\n\n### Deletion\n\n${RULE}`],
  ])("is kept by %s", async (_, markdown) => expect((await checked(PRODUCT, markdown))[0]?.lostScope).toBeNull());

  test("is no concern under a heading that only names a subject", async () => {
    const [finding] = await checked("# Privacy Policy\n\n## Data Retention\n\nAfter 60 days we delete all data.", RULE);
    expect(isFlagged(finding)).toBe(false);
  });

  test("is looked at again when only the title or a heading changes", async () => {
    const articleId = await articleToReview(PRODUCT, RULE);
    expect((await findingsOf(articleId))[0]?.lostScope).not.toBeNull();
    const content = { sections: (await loadArticle(articleId)).sections, title: "Closing Mail", heldBack: [] };
    await saveRevision({ articleId, after: 1, content, author: "Writer", note: "" });
    expect((await findingsOf(articleId))[0]?.lostScope).toBeNull();
  });
});

describe("other passages", () => {
  const KEPT = "Deleted files stay in the trash for 30 days.";

  test.each([
    ["conflict", KEPT, "# Files\n\nDeleted files stay in the trash for 25 days."],
    ["conflict", "Deleted backups can be restored.", "# Backups\n\nDeleted backups cannot be restored."],
    ["exception", KEPT, "# Files\n\n## For trial accounts\n\nDeleted files stay in the trash for 7 days."],
    [
      "exception",
      "Access ends at once when you cancel.",
      "# Plans\n\nPaid plans are exempt: they keep access after you cancel.",
    ],
    ["related", KEPT, "# Files\n\nDeleted files stay in the trash for one month, sorted by date."],
  ])("%s: %s", async (kind, sentence, page) => {
    await addPage(page);
    const [finding] = await checked(`# Policy\n\n${sentence}`, `${sentence}[@1]`);
    expect(finding?.others).toMatchObject([{ kind, quote: page.split("\n").at(-1) }]);
    expect(isFlagged(finding)).toBe(kind === "conflict");
  });

  test("another figure on another subject is not shown", async () => {
    await addPage("# Invoices\n\nInvoices are due in 14 days. Deleted members lose their seat.");
    expect((await checked(`# Policy\n\n${KEPT}`, `${KEPT}[@1]`))[0]?.others).toEqual([]);
  });

  test("facts from outside the library are held against each other, and parallel rules are no conflict", async () => {
    const source = `# Policy\n\n## Files\n\n${KEPT}\n\n## Storage\n\n${KEPT.replace("30", "25")}

## Trials\n\nFor trial accounts we keep data for 7 days.\n\n## Paid\n\nFor paid accounts we keep data for 90 days.`;
    const learned = [...evidenceOf((await loadArticle(await articleToReview(source, "Yes.[@1]"))).research).values()];
    for (const { passage } of learned) passage.document.source = "web";
    const find = otherPassagesFinder({ collectionIds: [], leaveOut: [] }, learned);
    const conflicts = await Promise.all(
      learned.map(async (one) =>
        (await find([one])).filter(({ kind }) => kind === "conflict").map(({ quote }) => quote),
      ),
    );
    expect(conflicts).toEqual([[KEPT.replace("30", "25")], [KEPT], [], []]);
  });

  test("a quote longer than any query may be is still checked", async () => {
    const code = "deploy --region north ".repeat(600).trim();
    const [finding] = await checked(`# Policy\n\n\`\`\`\n${code}\n\`\`\``, "Deploy to the north region.[@1]");
    expect(finding?.others).toEqual([]);
  });
});
