import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { dataFolder } from "#db/folders";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { staleSentences } from "./staleness";
import { updateArticle } from "./update-article";

beforeEach(() => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
});

const page = (body) => `# Policy\n\n## Rules\n\n${body}`;

/** The article's lines after an update, and what was held back. */
async function updated(source, article, newer) {
  const id = await articleToReview(page(source), `## Rules\n\n${article}`);
  await addPolicy(page(newer));
  const content = await updateArticle(await loadArticle(id), await staleSentences(id), async (quotes) => quotes);
  const lines = proseMarkdown(content.sections, () => "")
    .split("\n")
    .filter(Boolean)
    .slice(1);
  return { lines, heldBack: content.heldBack.map(({ text, reason }) => `${text} ${reason}`) };
}

const TWO_LISTS = "Refunded in full:\n\n- Unused seats\n\nNever refunded:\n\n- Dedicated addresses\n- Setup fees";
const MOVED = "Refunded in full:\n\n- Unused seats\n- Dedicated addresses\n\nNever refunded:\n\n- Setup fees";

test("an item that moved to another list moves in the article", async () => {
  const article =
    "Refunded in full:[@1]\n\n- Unused seats[@2]\n\nNever refunded:[@3]\n\n- Dedicated addresses[@4]\n- Setup fees[@5]";
  expect(await updated(TWO_LISTS, article, MOVED)).toEqual({ lines: MOVED.split("\n").filter(Boolean), heldBack: [] });
});

test("an item whose new list is not in the article is taken out and shown, with a lead-in that it leaves empty", async () => {
  const { lines, heldBack } = await updated(
    TWO_LISTS,
    "Seats are refunded.[@2] We never refund:\n\n- Dedicated addresses[@4]",
    MOVED,
  );
  expect(lines).toEqual(["Seats are refunded."]);
  expect(heldBack).toEqual([
    "Dedicated addresses Its source now says this under “Rules › Refunded in full:”.",
    "We never refund: Nothing is left of what it introduced.",
  ]);
});

test("an item that was split keeps its parent and gains its sibling, and a person's own item stays", async () => {
  const source =
    "We close idle accounts:\n\n- For trials: 30 days after a trial has expired\n- For free plans: after a year";
  const newer = source.replace(
    "trials: 30",
    "trials:\n  - For Mail: 60 days after a trial has expired\n  - For others: 30",
  );
  const article =
    "We close idle accounts:[@1]\n\n- For trials: 30 days after a trial has expired[@2]\n- Ask us first\n- For free plans: after a year[@3]";
  expect((await updated(source, article, newer)).lines).toEqual([
    "We close idle accounts:",
    "- For trials:",
    "  - For Mail: 60 days after a trial has expired",
    "  - For others: 30 days after a trial has expired",
    "- Ask us first",
    "- For free plans: after a year",
  ]);
});

test("a list quoted whole gains a new item, and an excerpt does not", async () => {
  const source = "We take:\n\n- Cards\n- Cheques\n- Cash";
  const whole = await updated(
    source,
    "We take:[@1]\n\n- Cards[@2]\n- Cheques[@3]\n- Cash[@4]",
    `${source}\n- Transfers`,
  );
  expect(whole.lines).toEqual(["We take:", "- Cards", "- Cheques", "- Cash", "- Transfers"]);
  expect((await updated(source, "We take:[@1]\n\n- Cards[@2]", `${source}\n- Transfers`)).lines).toEqual([
    "We take:",
    "- Cards",
  ]);
});

test("a changed lead-in stands once, in place of the source's or the writer's old one", async () => {
  const source = "To close an account:\n\n1. Open Settings.\n2. Choose Close.";
  const newer = "To close a paid account:\n\n1. Open Settings.\n2. Pay up.\n3. Choose Close.";
  for (const leadIn of ["To close an account:[@1]", "Anyone can do this:"]) {
    const { lines } = await updated(source, `${leadIn}\n\n1. Open Settings.[@2]\n2. Choose Close.[@3]`, newer);
    expect(lines).toEqual(newer.split("\n").filter(Boolean));
  }
});

test("a “this” gets what it now points to, or goes with what it pointed to", async () => {
  const source = "Prices are fixed. Seats are billed monthly. This applies to guests too.";
  const article = "Seats are billed monthly.[@2] This applies to guests too.[@3]";
  const other = await updated(source, article, source.replace("Seats are billed monthly", "Storage has a quota"));
  expect(other.lines).toEqual(["Storage has a quota. This applies to guests too."]);
  const gone = await updated(
    source,
    "Prices are fixed.[@1] Seats are billed monthly.[@2] That suits most teams.",
    "Prices are fixed.",
  );
  expect([gone.lines, gone.heldBack.at(-1)]).toEqual([["Prices are fixed."], expect.stringContaining("It leaned on")]);
});

test("a retraction comes into the article right after what it takes back", async () => {
  const source = "Exports are free. You can export as CSV.\n\nImports are slow.";
  const newer = source.replace("CSV.", "CSV. This option was removed.");
  const { lines } = await updated(source, "Exports are free.[@1] CSV is offered.[@2] Imports are slow.[@3]", newer);
  expect(lines).toEqual(["Exports are free. CSV is offered. This option was removed. Imports are slow."]);
});

test("a sentence that has come under a label takes it", async () => {
  const source = "Fees are monthly.\n\nYou may withdraw within 14 days.";
  const newer = source.replace("You may", "*Customers in Norway:*\n\nYou may");
  const { lines } = await updated(source, "Fees are monthly.[@1] You may withdraw within 14 days.[@2]", newer);
  expect(lines).toEqual(["Fees are monthly.", "**Customers in Norway:** You may withdraw within 14 days."]);
});

test("a rule that has gained an exception brings what holds instead, and a heading follows its source's", async () => {
  const id = await articleToReview(
    page("You lose access when you cancel."),
    "## Rules\n\nYou lose access when you cancel.[@1]",
  );
  const newer = "Except on yearly plans, you lose access when you cancel. Yearly plans run to their end.";
  await addPolicy(page(newer).replace("Rules", "Rules for owners"));
  const { sections } = await updateArticle(await loadArticle(id), await staleSentences(id), async (quotes) => quotes);
  expect(proseMarkdown(sections, () => "").trim()).toBe(`## Rules for owners\n\n${newer}`);
});

test("however items come, go and move, two lists that were quoted whole end up as their source has them", async () => {
  const items = ["Seats", "Storage", "Dedicated addresses", "Setup fees", "Training", "Backups"];
  const lists = (places) =>
    ["Refunded in full:", "We keep:"].map((leadIn, list) => [
      leadIn,
      ...items.filter((_, at) => places[at] === list).map((item) => `- ${item}`),
    ]);
  const text = (places) =>
    lists(places)
      .map((lines) => lines.join("\n"))
      .join("\n\n");
  const places = fc
    .array(fc.integer({ min: 0, max: 2 }), { minLength: 6, maxLength: 6 })
    .filter((all) => all.includes(0) && all.includes(1));
  await fc.assert(
    fc.asyncProperty(places, places, async (before, after) => {
      let cited = 0;
      const article = text(before).replace(/.+/g, (line) => `${line}[@${++cited}]`);
      expect((await updated(text(before), article, text(after))).lines).toEqual(lists(after).flat());
    }),
    { numRuns: 10 },
  );
});

test("a list keeps a lead-in when the old one leaned on a sentence that is gone", async () => {
  const source = "You can close it early. If you do this, we refund these fees:\n\n- Seats\n- Storage";
  const article = "You can close it early.[@1] If you do this, we refund these fees:[@2]\n\n- Seats[@3]\n- Storage[@4]";
  const { lines } = await updated(source, article, "We refund these fees:\n\n- Seats\n- Storage");
  expect(lines).toEqual(["We refund these fees:", "- Seats", "- Storage"]);
});

test("a look-alike from another section does not succeed a sentence whose section is still there", async () => {
  const source = "Logins are logged. We keep this login data for as long as your product account is active.";
  const newer = "Logins are logged.\n\n## Uploads\n\nWe keep this content as long as your plan lasts.";
  const { lines } = await updated(source, "Logins are logged.[@1] We keep it while you are active.[@2]", newer);
  expect(lines).toEqual(["Logins are logged."]);
});

test("without the model, a writer's wording stays unless the rules fault it", async () => {
  const [source, article] = ["We keep logs for 30 days.", "Logs stay with us for 30 days.[@1]"];
  expect(await updated(source, article, "We keep all logs for 30 days.")).toEqual({
    lines: ["Logs stay with us for 30 days."],
    heldBack: [],
  });
  expect((await updated(source, article, "We keep logs for 7 days.")).lines).toEqual(["We keep logs for 7 days."]);
});

test("a sentence may name an address that its source only links to", async () => {
  const source = "Ask for a refund [in our form](https://example.com/refund).";
  const sentence = "Refunds are asked for at example.com/refund.";
  expect(await updated(source, `${sentence}[@1]`, source.replace("a refund", "any refund"))).toEqual({
    lines: [sentence],
    heldBack: [],
  });
});

test("a labelled item that moves to a new list takes none of its old neighbours with it", async () => {
  const [know, object, port] = ["Know", "Object", "Port"].map((name) => `- **${name}.** You may ${name} it.`);
  const { lines, heldBack } = await updated(
    `You have these rights:\n\n${know}\n${object}\n${port}`,
    "Your rights:\n\n- Knowing.[@3]\n- Objecting.[@5]\n- Porting.[@7]",
    `You have these rights:\n\n${know}\n${port}\n\nWe no longer offer the following:\n\n${object}`,
  );
  expect(lines.slice(0, 3)).toEqual(["Your rights:", "- Knowing.", "- Porting."]);
  expect(heldBack).toEqual([expect.stringContaining("We no longer offer the following:")]);
});
