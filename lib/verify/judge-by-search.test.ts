import { beforeEach, expect, test } from "vitest";
import { ensureCollection } from "#db/library/collections";
import { whyNotDownloaded } from "#e2e/harness/shelf";
import { placeOf } from "#lib/disagreements/compare";
import { findEntry } from "#lib/disagreements/list";
import { reopenEntry, settleEntry } from "#lib/disagreements/settle";
import { pairId } from "#lib/domain/disagreements/entry";
import { detailsOf, worstFirst } from "#lib/gate/outcome";
import { addFile } from "#lib/library/add-file";
import { CHECKERS, entailment } from "#lib/models/entailment/entailment";
import { UNCOVERED } from "./judge-by-search";
import { claimsNothing } from "./no-claim";
import { verifyFiles } from "./verify-files";

const SOURCES = {
  "logs.md": `# Audit logs

## OVERVIEW

The audit log records every sign-in. It is kept for 30 days.

## Export

Only an owner can export the audit log. Exports are made by Nordwind.`,
  "trash.md": "# Trash\n\nA deleted file goes to the trash. It is kept for 14 days.",
  "thanks.md": "# Thanks\n\n- Alpha Security Labs\n- [Gamma](https://example.com/gamma)",
};

beforeEach(async ({ skip }) => {
  const why = await whyNotDownloaded(
    Promise.all([CHECKERS.quick, CHECKERS.large].map((model) => entailment(model, "It rains.", "It is wet."))),
  );
  if (why) skip(why);
}, 900_000);

async function verified(page, sources = SOURCES) {
  const collection = await ensureCollection("default");
  for (const [origin, text] of Object.entries(sources))
    await addFile({ collectionId: collection.id, origin, bytes: Buffer.from(text), replace: true });
  return Array.fromAsync(verifyFiles([{ name: "page.md", load: async () => Buffer.from(page) }], collection));
}

const told = ({ sentence: { finding, flags, evidence } }) => [
  flags[0]?.kind ?? (finding ? "stands" : "no-claim"),
  ...new Set(evidence.map(({ passage }) => passage.document.origin)),
];

test("“it” is searched for with its subject, and a statement may rest on two passages", async () => {
  const results = await verified(`# Help

## The trash

It is kept for 30 days.

## The audit log

It is kept for 30 days.

The audit log records every sign-in, and only an owner can export it.`);
  expect(results.map(told)).toEqual([
    ["contradicted", "trash.md"],
    ["stands", "logs.md"],
    ["stands", "logs.md"],
  ]);
  expect(results[2].sentence.evidence.map(({ passage }) => passage.headings.at(-1))).toEqual(["OVERVIEW", "Export"]);
});

test("another entry of a list, or another matter, contradicts nothing", async () => {
  const results = await verified("# Thanks\n\n- Beta Security Labs\n- Gamma\n\nInvoices are due after 45 days.");
  expect(results.map((result) => told(result)[0])).toEqual(["unsupported", "stands", "unsupported"]);
});

test("a table of contents claims nothing", async () => {
  const results = await verified(
    "# Help\n\nThese pages explain our logs.\n\n- [Billing](billing.md)\n- [Kept for 90 days](a.md)",
  );
  expect(results.map(({ sentence }) => sentence.finding !== null)).toEqual([false, false, true]);
});

test("an uncovered claim keeps its key when the closest source is reworded", async () => {
  const page = "# Help\n\nDiscarded files are shredded by a courier and end up in the trash at the depot.";
  const [before] = await verified(page);
  const reworded = SOURCES["trash.md"].replace("A deleted file goes to the trash", "A deleted file moves to the trash");
  const [after] = await verified(page, { "trash.md": reworded });
  expect([before, after].map(({ sentence }) => sentence.finding.reason)).toEqual([UNCOVERED.reason, UNCOVERED.reason]);
  expect(after.sentence.evidence[0].fact.quote).not.toBe(before.sentence.evidence[0].fact.quote);
  expect(after.sentence.key).toBe(before.sentence.key);
});

test("a wrong deadline comes before a wrong name, and both before what no source covers", async () => {
  const lines = ["Invoices are sent by post.", "Exports are made by Southgale.", "The audit log is kept for 90 days."];
  const results = await verified(`# Audit logs\n\n${lines.join("\n\n")}`);
  expect(worstFirst(results).map(({ sentence }) => sentence.text)).toEqual(lines.toReversed());
});

test("what only looks like a word to the reader is a claim once a source denies it", async () => {
  const support = `# Support

Let's Encrypt certificates are not renewed automatically.

Do not contact us by phone if you have questions.

The accounts table never stores passwords in plain text.

This guide explains how to reach support.`;
  const expected = {
    "Let's Encrypt certificates are renewed automatically.": "contradicted",
    "Contact us by phone if you have questions.": "contradicted",
    "This table stores passwords in plain text.": "contradicted",
    "Let's Encrypt wildcard domains need a paid plan.": "unsupported",
    "We ship worldwide.": "unsupported",
    "We donate part of each subscription to charity.": "unsupported",
    "Your feedback is shared with our partners.": "unsupported",
    "For more details, see the billing guide.": "no-claim",
    "This guide explains how to reach sales.": "no-claim",
    "Now let's look at certificates.": "no-claim",
    "Thanks for reading!": "no-claim",
  };
  const results = await verified(`# Help\n\n${Object.keys(expected).join("\n\n")}`, { "support.md": support });
  expect(Object.fromEntries(results.map((result) => [result.sentence.text, told(result)[0]]))).toEqual(expected);
});

test("an outdated copy hides no changed source, until the team finds the copy right", async () => {
  const sources = {
    "policy.md":
      "# Policy\n\n## Logs\n\nAudit logs are kept for 7 days.\n\n## Seats\n\nEach extra seat includes a mailbox and costs $5.",
    "faq.md":
      "# FAQ\n\n## Logs\n\nAudit logs are kept for 30 days.\n\n## Seats\n\nEach extra seat includes a mailbox and costs $4.",
  };
  const page = "# Help\n\nAudit logs are kept for 30 days.\n\nEach extra seat includes a mailbox.";
  const kinds = async () => (await verified(page, sources)).map((result) => told(result)[0]);
  expect(await kinds()).toEqual(["conflict", "stands"]);
  const [{ sentence }] = await verified(page, sources);
  expect(detailsOf(sentence).slice(1, 3)).toEqual([
    "source: faq.md › Logs: “Audit logs are kept for 30 days.”",
    "against: policy.md › Logs: “Audit logs are kept for 7 days.”",
  ]);

  const collectionId = (await ensureCollection("default")).id;
  const id = pairId([sentence.evidence[0], sentence.rival].map(placeOf));
  const [first] = (await findEntry(collectionId, id)).pairs[0].quotes;
  expect(first.fact.quote).toContain("7 days");
  for (const [right, kind] of Object.entries({ first: "conflict", second: "stands", both: "stands" })) {
    await settleEntry(collectionId, id, { right, note: "", name: "Ravi", at: 1 });
    expect((await kinds())[0]).toBe(kind);
    await reopenEntry(collectionId, id);
  }
});

test.each([
  ["Last updated: April 13, 2020", true],
  ["Stand: 3. März 2024", true],
  ["最后更新：2024年3月3日", true],
  ["Updated plans cost 20 dollars.", false],
  ["Published pages expire after 30 days.", false],
])("a page's own date claims nothing: %s", (text, expected) => expect(claimsNothing(text)).toBe(expected));
