// `npm run release-data`: makes the data folder of this release, which releases.test.ts opens in every later one.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { loadArticle } from "#db/articles/articles";
import { saveRevision } from "#db/articles/revisions";
import { backUp } from "#db/backup";
import { closeDatabase, db } from "#db/client";
import { listMembers } from "#db/team/members";
import { createApiToken } from "#lib/accounts/api-tokens";
import { firstAdminLink } from "#lib/accounts/invitations";
import { join } from "#lib/accounts/sessions";
import { claimsOf } from "#lib/domain/article/body";
import { auditRows } from "#lib/domain/review/audit-rows";
import { articleJson } from "#lib/export/json";
import { comment, decide, signOff } from "#lib/operations/review";
import { checkArticle } from "#lib/review/check-article";
import { loadAudit } from "#lib/review/reviews";
import { shareArticle } from "#lib/sharing/share";
import { staleSentences } from "#lib/staleness/staleness";
import { fillDesk, readDesk } from "./desk";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const target = joinPath("e2e/fixtures/releases", version);
const scratch = mkdtempSync(joinPath(tmpdir(), "stormdesk-release-"));
const handbook = joinPath(scratch, "handbook");
Object.assign(process.env, { STORMDESK_DATA: joinPath(scratch, "data"), STORMDESK_ENV_FILE: "none" });

const cli = (...args: string[]) => execFileSync(process.execPath, ["bin/stormdesk.mjs", ...args], { encoding: "utf8" });

cpSync("samples/larkspur/account", handbook, { recursive: true });
cli("add", handbook);
const brief = ["--writer", "quoting", "--perspectives", "1", "--turns", "2", "--words", "200", "--format", "json"];
const { id } = JSON.parse(cli("write", "Cancelling an account", ...brief));

const account = { name: "Reviewer", email: "reviewer@example.com", password: "a long enough password" };
await join(String(await firstAdminLink()).replace("/join/", ""), account);
const [member] = await listMembers();
if (!member) throw new Error("The account was not made.");

const first = await loadArticle(id);
for (const { sentence, concerns } of auditRows(await loadAudit(first))) {
  await decide(member, { articleId: id, decision: { sentenceId: sentence.id, choice: "accepted", seen: concerns } });
}
const quoted = claimsOf(first.sections).find(({ sentence }) => /\d/.test(sentence.text) && !sentence.spans.length);
if (!quoted) throw new Error("The article has no plain sentence with a figure.");
await comment(member, { articleId: id, sentenceId: quoted.sentence.id, text: "This figure is about to change." });
await signOff(member, { articleId: id, revision: 1 });
const share = await shareArticle(id, { revision: null, showQuotes: true, showResearch: true }, member.name);

const content = { title: `${first.title}, revised`, sections: first.sections, heldBack: first.heldBack };
await saveRevision({ articleId: id, after: 1, content, author: "Writer", note: "Changed the title" });
await checkArticle(id, { signal: new AbortController().signal });

const page = joinPath(handbook, "cancelling.md");
writeFileSync(page, readFileSync(page, "utf8").replace(/\b\d+ days\b/g, "99 days"));
cli("add", handbook);

const token = await createApiToken(member.id, "A script");
const staleFactIds = (await staleSentences()).map(({ factId }) => factId);
if (!staleFactIds.length) throw new Error("The changed page made no sentence stale.");
// The reference list's layout may improve; what it is made from may not change.
const revisions = [await articleJson(id, 1), await articleJson(id, 2)].map(({ markdown: _, ...trail }) => trail);
const deskIds = await fillDesk(member, scratch);
const sqlite = db().$client;
// The folder that it was made in is no part of a release.
for (const [table, column] of [
  ["documents", "folder"],
  ["folder_paths", "path"],
  ["folder_paths", "folder"],
  ["sources", "address"],
  ["sources", "folder"],
  ["runs", "brief"],
])
  sqlite.prepare(`UPDATE ${table} SET ${column} = replace(${column}, ?, '')`).run(scratch);
const desk = { ids: deskIds, shown: await readDesk(member, deskIds) };
const tables = sqlite.prepare("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'").pluck();
const rows = Object.fromEntries(
  (tables.all() as string[])
    .filter((name) => !/^(sqlite_|__)/.test(name))
    .sort()
    .map((name) => [name, sqlite.prepare(`SELECT count(*) FROM "${name}"`).pluck().get()]),
);

rmSync(target, { recursive: true, force: true });
await backUp(joinPath(target, "stormdesk.db"));
if (readFileSync(joinPath(target, "stormdesk.db")).includes(scratch)) throw new Error(`The data names ${scratch}.`);
const expected = { account, token, share, staleFactIds, rows, revisions, desk };
writeFileSync(joinPath(target, "expected.json"), `${JSON.stringify(expected, null, 1)}\n`);
closeDatabase();
rmSync(scratch, { recursive: true });
console.error(`Wrote ${target}`);
