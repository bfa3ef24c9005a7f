import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { db } from "#db/client";
import { databaseFile } from "#db/folders";
import { identifyScript } from "#lib/accounts/identify";
import { signIn } from "#lib/accounts/sessions";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { articleJson } from "#lib/export/json";
import { collectionNamed } from "#lib/library/collection-named";
import { searchLibrary } from "#lib/search/search";
import { setSite } from "#lib/server/site";
import { openShare } from "#lib/sharing/open-share";
import { staleSentences } from "#lib/staleness/staleness";
import { readDesk } from "./desk";

const RELEASES = join(import.meta.dirname, "../fixtures/releases");

test.each(readdirSync(RELEASES))("what release %s stored opens whole", async (version) => {
  cpSync(join(RELEASES, version, "stormdesk.db"), databaseFile());
  const { account, token, share, staleFactIds, rows, revisions, desk } = JSON.parse(
    readFileSync(join(RELEASES, version, "expected.json"), "utf8"),
  );
  const count = (table: string) => db().$client.prepare(`SELECT count(*) FROM "${table}"`).pluck().get();
  expect(Object.fromEntries(Object.keys(rows).map((table) => [table, count(table)]))).toEqual(rows);

  for (const stored of revisions) expect(await articleJson(stored.id, stored.revision)).toMatchObject(stored);
  expect((await staleSentences()).map(({ factId }) => factId)).toEqual(staleFactIds);
  expect(await openShare(share)).toMatchObject({ title: revisions[0].title });
  // Release 0.1.0 stored articles alone.
  if (version !== "0.1.0") expect(await readDesk(COMMAND_LINE, desk.ids)).toMatchObject(desk.shown);

  const collectionIds = [(await collectionNamed("default")).id];
  const [hit] = await searchLibrary({ collectionIds, query: "99 days", topK: 1, mode: "lexical" });
  expect(hit?.passage.document).toMatchObject({ origin: "cancelling.md", version: 2 });

  setSite({ accounts: true, publicUrl: null });
  expect(await identifyScript(new Headers({ authorization: `Bearer ${token}` }))).toMatchObject({ name: account.name });
  expect(await signIn(account, new Headers())).not.toEqual([]);
});
