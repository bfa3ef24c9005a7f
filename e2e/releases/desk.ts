// What a team stores beside its articles: a connected source, a scan, a verified page, answers, gaps and a settlement.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { findAnswer } from "#db/answers/answers";
import { writeFiles } from "#e2e/fakes/files";
import { pdfWithScans, scanOf } from "#e2e/fakes/scans";
import { entryJson } from "#lib/disagreements/report";
import type { Member } from "#lib/domain/accounts/access";
import { seeThrough } from "#lib/engine/execute";
import * as ask from "#lib/operations/ask";
import * as disagreements from "#lib/operations/disagreements";
import * as gaps from "#lib/operations/gaps";
import * as review from "#lib/operations/review";
import * as sources from "#lib/operations/sources";
import * as verification from "#lib/operations/verification";
import { embedPending } from "#lib/search/embed-pending";
import { rowsOfPage } from "#lib/verify/jobs/results";

export type Desk = { jobId: string; pageId: string; answerId: string };

const collection = "billing";
const FAQ =
  "# Refunds\n\n## How refunds are paid\n\nAn approved refund reaches the original payment method in 5 to 20 business days.\n";
const PAGE =
  "# Refunds\n\nMonthly plans are not refunded. Report a billing mistake within 180 days of the invoice date. We post every customer a free umbrella.\n";
const QUESTIONS = "Are monthly plans refunded?\nDo you sponsor football clubs?\nIs there a staff canteen?\n";

function one<Item>(items: Item[], what: string): Item {
  if (!items[0]) throw new Error(`There is no ${what}.`);
  return items[0];
}

export async function fillDesk(member: Member, scratch: string): Promise<Desk> {
  const address = join(scratch, collection);
  cpSync("samples/larkspur/billing", address, { recursive: true });
  const jpeg = await scanOf([[72, 700, "Cheques are accepted by post only.", 14]]);
  writeFiles(address, { "faq.md": FAQ, "cheques.pdf": await pdfWithScans([{ jpeg }]) });
  await seeThrough(String((await sources.connect(member, { collection, address })).runId));
  await embedPending();

  await seeThrough((await disagreements.compare(member, { collection })).runId);
  const { id } = one(await disagreements.list(member, { collection }), "disagreement");
  await disagreements.settle(member, { collection, id, right: "first", note: "The FAQ is older." });

  const jobId = await verification.start(member, { collection, pages: [{ name: "help.md", text: PAGE }] });
  await seeThrough(jobId);
  const { id: pageId } = one((await verification.status(member, { jobId })).pages, "verified page");
  const flagged = (await rowsOfPage(pageId)).rows.filter(({ concerns }) => concerns.length);
  const { sentence, toSee } = one(flagged.toReversed(), "flag");
  const decision = { sentenceId: sentence.id, choice: "accepted", seen: toSee } as const;
  await review.decide(member, { articleId: pageId, decision });

  const answer = await ask.question(member, { collection, question: "How soon do you decide on a refund request?" });
  await seeThrough((await gaps.add(member, { collection, bytes: Buffer.from(QUESTIONS) })).runId);
  const gap = one((await gaps.report(member, { collection })).open, "gap");
  const { collectionId } = one(await sources.list(member, {}), "source");
  await gaps.dismiss(member, { collectionId, keys: [gap.id], dismissed: true });
  return { jobId, pageId, answerId: answer.id };
}

/** Leaves out how gaps are grouped, which is worked out anew and may improve. */
export async function readDesk(member: Member, { jobId, pageId, answerId }: Desk): Promise<object> {
  const { counts, open, answered, dismissed } = await gaps.report(member, { collection });
  const asked = open.flatMap(({ questions }) => questions).sort((a, b) => a.key.localeCompare(b.key));
  return {
    sources: await sources.list(member, {}),
    disagreements: (await disagreements.list(member, { collection })).map(entryJson),
    job: await verification.status(member, { jobId }),
    page: await verification.page(member, { pageId }),
    dismissals: await verification.dismissals(member, {}),
    answer: await findAnswer(answerId),
    gaps: { counts, open: asked, answered, dismissed },
  };
}
