import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { archiveArticle } from "#db/articles/articles";
import { rangesToCompare } from "#db/articles/staleness";
import { dataFolder } from "#db/folders";
import { retireDocuments } from "#db/library/document-versions";
import { runCli } from "#e2e/harness/app";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { whyNotDownloaded } from "#e2e/harness/shelf";
import { Problem } from "#lib/domain/problem";
import { CHECKERS, entailment } from "#lib/models/entailment/entailment";
import { keepComparing } from "./comparisons";
import { staleArticleIds, staleSentences } from "./staleness";

vi.mock("#lib/models/entailment/entailment", { spy: true });

const SENTENCES = [
  "You lose access when you cancel.",
  "We delete your files within 30 days.",
  "A restore costs $1.50 a file.",
];
const page = (body: string, heading = "Cancelling") => `# Policy\n\n## ${heading}\n\n${body}`;
const BODY = SENTENCES.join(" ");
const ARTICLE = SENTENCES.map((sentence, index) => `${sentence}[@${index + 1}]`).join(" ");

async function after(newer: string, source = page(BODY), article = ARTICLE) {
  await articleToReview(source, article);
  await addPolicy(newer);
  return (await staleSentences()).map(({ kind, newQuote }) => [kind, newQuote]);
}

test.each([
  ["a figure", "30 days", "25 days", "We delete your files within 25 days."],
  ["one word", "within", "after", "We delete your files after 30 days."],
  ["a decimal point", "$1.50", "$150", "A restore costs $150 a file."],
  ["a currency", "$1.50", "€1.50", "A restore costs €1.50 a file."],
  [
    "an exception in front",
    "You lose",
    "Except on paid plans, you lose",
    "Except on paid plans, you lose access when you cancel.",
  ],
  [
    "a condition behind",
    "30 days.",
    "30 days, unless a court objects.",
    "We delete your files within 30 days, unless a court objects.",
  ],
])("flags exactly the sentence with %s changed", async (_, from, to, newQuote) => {
  expect(await after(page(BODY.replace(from, () => to)))).toEqual([["changed", newQuote]]);
});

test("does not flag text that was only reformatted or moved", async () => {
  const styles = [
    (text: string) => `**${text}**`,
    (text: string) => text.replace(" ", "\n"),
    (text: string) => `[${text}](/a)`,
  ];
  const layout = fc.tuple(fc.shuffledSubarray(SENTENCES, { minLength: 3 }), fc.constantFrom(...styles), fc.boolean());
  await articleToReview(page(BODY), ARTICLE);
  await fc.assert(
    fc.asyncProperty(layout, async ([sentences, style, asList]) => {
      const body = sentences.map((sentence) => (asList ? `- ${style(sentence.slice(0, -1))}` : `${style(sentence)}\n`));
      await addPolicy(`# Policy\n\n## New\n\nHello.\n\n## Cancelling\n\n${body.join("\n")}`);
      expect(await staleSentences()).toEqual([]);
    }),
    { numRuns: 15 },
  );
});

test("flags the same words under another heading or lead-in", async () => {
  expect(await after(page(BODY, "Cancelling a trial"))).toEqual(SENTENCES.map((sentence) => ["context", sentence]));
  await addPolicy(page(`${SENTENCES[0]}\n\nFor trials only:\n\n- ${SENTENCES[1]}\n\n${SENTENCES[2]}`));
  expect(await staleSentences()).toMatchObject([
    { kind: "context", newScope: ["Policy", "Cancelling", "For trials only:"] },
  ]);
});

test("a deleted rule is not taken for a change into its look-alike neighbour", async () => {
  const [trial, free] = ["- Trial accounts close after 30 days.", "- Free accounts close after 365 days."];
  expect(await after(page(free), page(`${trial}\n${free}`), "Trials close.[@1]")).toEqual([["removed", null]]);
});

test("flags a procedure that gained a step, and code whose case changed", async () => {
  const steps = "1. Open Settings.\n2. Choose Close.";
  const changes = await after(
    page(`${steps}\n3. Confirm.\n\n~~~\nls -R\n~~~`),
    page(`${steps}\n\n~~~\nls -r\n~~~`),
    "A.[@1] Bb.[@2] Cc.[@3]",
  );
  expect(changes.map(([kind]) => kind)).toEqual(["context", "context", "changed"]);
});

test("words added beside a quote make it stale if they take it back", { timeout: 600_000 }, async ({ skip }) => {
  const why = await whyNotDownloaded(
    Promise.all([CHECKERS.quick, CHECKERS.large].map((model) => entailment(model, "It rains.", "It is wet."))),
  );
  if (why) return skip(why);
  const quote = "You can export your projects as CSV files.";
  const articleId = await articleToReview(page(quote), `${quote}[@1]`);
  const addedBy = async (body) => {
    await addPolicy(page(body));
    return (await staleSentences(undefined, { judge: true })).map(({ kind, added }) => [kind, added]);
  };
  for (const added of ["This option was removed.", "Deprecated since 2024."])
    for (const body of [`${quote} ${added}`, `${quote}\n\n${added}`, `${added}\n\n${quote}`])
      expect(await addedBy(body)).toEqual([["context", added]]);
  for (const added of ["This is handy for audits.", "You can also import contacts."])
    expect(await addedBy(`${quote} ${added}`)).toEqual([]);

  await archiveArticle(articleId, true);
  const logs = "Access logs are kept for 30 days.";
  await articleToReview(page(logs), `${logs}[@1]`);
  const addedToLogs = (added) => addedBy(`${logs} ${added}`);
  expect(await addedToLogs("Billing logs are kept for 90 days.")).toEqual([]);
  expect(await addedToLogs("Access logs are now kept for 90 days.")).toHaveLength(1);
});

test("a page asks no model, and its guess stands only until the worker can judge", async () => {
  const [model, stop] = [vi.mocked(entailment), new AbortController()];
  onTestFinished(() => void model.mockReset());
  model.mockClear().mockRejectedValue(new Problem("unavailable", "No network."));
  const quote = "You can export your projects.";
  expect(await after(page(`${quote} This is handy.`), page(quote), `${quote}[@1]`)).toHaveLength(1);
  expect([(await staleArticleIds()).length, model.mock.calls.length]).toEqual([1, 0]);
  expect(await staleSentences(undefined, { judge: true })).toHaveLength(1);

  model.mockResolvedValue({ entails: 0.99, contradicts: 0 });
  const worker = keepComparing(stop.signal);
  await expect.poll(staleArticleIds, { timeout: 10_000 }).toEqual([]);
  stop.abort();
  await worker;
  expect(await rangesToCompare(undefined, true)).toEqual([]);
});

test("an exemption counts wherever it stands beside a quote, but not in another paragraph's words", async () => {
  onTestFinished(() => void vi.mocked(entailment).mockReset());
  vi.mocked(entailment).mockResolvedValue({ entails: 0.99, contradicts: 0 });
  const [added, other] = ["This does not apply to trials.", "Invoices come by email."];
  await articleToReview(page(`${BODY}\n\n${other}`), `${SENTENCES[0]}[@1]`);
  const addedIn = async (body) => {
    await addPolicy(page(body));
    return (await staleSentences(undefined, { judge: true })).map((stale) => stale.added);
  };
  for (const body of [`${BODY} ${added}`, `${BODY}\n\n${added}`, `${added}\n\n${BODY}`])
    expect(await addedIn(`${body}\n\n${other}`)).toEqual([added]);
  expect(await addedIn(`${BODY}\n\n${other} ${added}`)).toEqual([]);
});

test("the lead-in of a new list takes nothing back from the list above it", async () => {
  const [list, item] = ["You have these rights:\n\n- The right to know.", "- The right to object."];
  const newer = page(`${list}\n\nWe no longer offer the following rights:\n\n${item}`);
  expect(await after(newer, page(`${list}\n${item}`), "Know.[@2] Object.[@3]")).toEqual([["context", item.slice(2)]]);
});

test("works without spaces between words", async () => {
  const changes = await after(
    page("解約できます。データは60日間保持されます。"),
    page("解約できます。データは30日間保持されます。"),
    "はい。[@1]保持。[@2]",
  );
  expect(changes).toEqual([["changed", "データは60日間保持されます。"]]);
});

test("follows a document through a change, its undoing and its removal, and leaves out archived articles", async () => {
  const articleId = await articleToReview(page(BODY), ARTICLE);
  await addPolicy(page(BODY.replace("30", "25")));
  expect(await staleArticleIds()).toEqual([articleId]);
  const restored = await addPolicy(page(BODY));
  expect(await staleArticleIds()).toEqual([]);
  await retireDocuments([restored]);
  expect(await staleSentences()).toMatchObject(
    SENTENCES.map((sentence) => ({ sentence, kind: "removed", newDocumentId: null })),
  );
  await archiveArticle(articleId, true);
  expect([await staleArticleIds(), (await staleSentences(articleId)).length]).toEqual([[], 3]);
});

test("the command prints a line for each citation, and fails a CI job", async () => {
  const articleId = await articleToReview(page(BODY), ARTICLE);
  expect(await runCli(dataFolder(), ["stale", "--json"])).toMatchObject({ status: 0, stdout: "" });
  await addPolicy(page(BODY.replace("30", "25")));
  const { status, stdout } = await runCli(dataFolder(), ["stale", "--json"]);
  const [, sentence = ""] = SENTENCES;
  const change = { kind: "changed", oldQuote: sentence, newQuote: sentence.replace("30", "25") };
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    { articleId, factId: expect.any(String), sentence, origin: "policy.md", ...change },
  ]);
});
