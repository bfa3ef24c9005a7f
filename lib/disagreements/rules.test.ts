import { expect, test } from "vitest";
import { differenceOf, readSentence } from "#lib/domain/disagreements/difference";
import { isSameCase } from "#lib/domain/disagreements/same-case";
import { evidenceAt } from "#lib/domain/run/research";
import { readDocuments } from "#lib/library/read-file";

/** The last sentence of a page that is given as "Title: text". */
async function sentenceOf(page) {
  const bytes = Buffer.from(`# ${page.replace(": ", "\n\n")}`);
  const [{ title, language, passages }] = await readDocuments({ name: "page.md", bytes }, {});
  const passage = { ...passages.at(-1), document: { title, language } };
  return readSentence(evidenceAt(passage, passage.units.at(-1)));
}

/** The words at issue if the rules take the two for rivals, which they must do in either order. */
async function rivalry(...pages) {
  const sentences = await Promise.all(pages.map(sentenceOf));
  const [forth, back] = [sentences, sentences.toReversed()].map((pair) => {
    const difference = differenceOf(...pair);
    if (!difference || !isSameCase(...pair, difference)) return null;
    return difference.atIssue.map(({ start, end }, side) => pair[side].fact.quote.slice(start, end));
  });
  expect(back?.toReversed() ?? null).toEqual(forth);
  return forth;
}

const table = (plan, storage) => `| Plan | Storage |\n|---|---|\n| ${plan} | ${storage} |`;

test.each([
  [
    "Expenses: Receipts must be submitted within two weeks.",
    "Travel: Submit your receipts within 30 days.",
    "two weeks",
    "30 days",
  ],
  [
    "Backups: They are kept for 35 days.",
    "Security: Backups are encrypted and kept for 90 days.",
    "35 days",
    "90 days",
  ],
  ["Plans: The Pro plan costs $12 per user.", "Upgrading: Pro is $15 per user.", "$12", "$15"],
  [`Plans: ${table("Team", "100 GB")}`, `Storage limits: ${table("Team", "250 GB")}`, "100 GB", "250 GB"],
  [
    "Gift cards: Gift cards are refundable.",
    "Returns: Gift cards are not refundable.",
    "Gift cards are refundable.",
    "Gift cards are not refundable.",
  ],
  ["Roles: Only owners can delete a project.", "Projects: Any member can delete a project.", "owners", "member"],
  [
    "Status: Check for outages online at www.a.example.",
    "FAQ: Check for outages online at www.b.example.",
    "www.a.example",
    "www.b.example",
  ],
  ["退款政策: 您可以在购买后 30 天内申请全额退款。", "常见问题: 购买后 60 天内可以申请全额退款。", "30 天", "60 天"],
])("%s is held against %s", async (one, other, ...atIssue) => {
  expect(await rivalry(one, other)).toEqual(atIssue);
});

test.each([
  [
    "one figure in other units",
    "Refunds: Refunds are possible within two weeks.",
    "FAQ: Refunds are possible within 14 days.",
  ],
  ["two plans", "Pro plan: This plan is refunded within 30 days.", "Team plan: This plan is refunded within 60 days."],
  ["two products", `Mail: ${table("Team", "100 GB")}`, `Drive: ${table("Team", "250 GB")}`],
  [
    "two options of a reference",
    "Config: ## Config settings\n\n### before\n\n- Type: null or Date",
    "Init: ## Config settings\n\n### name\n\n- Type: null or String",
  ],
  ["two rows", `Plans: ${table("Team", "100 GB")}`, `Plans: ${table("Starter", "5 GB")}`],
  [
    "two subjects above",
    "Backups: They are kept for 35 days, then deleted.",
    "Logs: They are kept for 90 days, then deleted.",
  ],
  ["one template", "Images: The maximum file size is 10 MB.", "Videos: The maximum file size is 2 GB."],
  [
    "a named place",
    "Leave: Employees get 25 days of paid leave.",
    "Leave: Employees in France get 30 days of paid leave.",
  ],
  [
    "a circumstance",
    "Leave: Employees get 25 days of leave.",
    "Leave: After long service, employees get 30 days of leave.",
  ],
  [
    "two kinds of one thing",
    "Tokens: Access tokens expire after 1 hour.",
    "Tokens: Refresh tokens expire after 30 days.",
  ],
  [
    "numbered names",
    "Support: Severity 1 tickets get a reply in 1 hour.",
    "Support: Severity 2 tickets get a reply in 4 hours.",
  ],
  ["two roles", "Roles: Guests cannot invite people to a project.", "Roles: Members can invite people to a project."],
  [
    "a rule and its exception",
    "Roles: Guests cannot edit pages unless it is allowed.",
    "Roles: Guests can edit pages if it is allowed.",
  ],
  ["examples", "Pricing: For example, a team pays $50 for seats.", "Pricing: For example, a team pays $80 for seats."],
  ["the pages' own dates", "Terms: Last updated: 3 March 2021", "Terms: Last updated: 9 June 2023"],
])("%s is no disagreement", async (_why, one, other) => {
  expect(await rivalry(one, other)).toBeNull();
});
