import { expect, test } from "vitest";
import { passagesOfDocument } from "#db/library/passages";
import { storePage } from "./store-page";

const url = "https://example.com/help/page.php?id=3";
const store = (html: string) =>
  storePage({ source: "web", url, bytes: Buffer.from(html), contentType: "text/html; charset=utf-8" });

test("the same text gives the same document, and other text the next version", async () => {
  const first = await store('<h1>Backups</h1><p>See <a href="/terms">the terms</a>.</p><script>a</script>');
  expect(first).toMatchObject({ collectionId: null, source: "web", origin: url, url, title: "Backups", version: 1 });
  expect((await passagesOfDocument(first.id))[0]?.spans).toMatchObject([{ href: "https://example.com/terms" }]);
  expect((await store('<h1>Backups</h1><p>See <a href="/terms">the terms</a>.</p><script>b</script>')).id).toBe(
    first.id,
  );
  expect(await store("<p>Changed.</p>")).toMatchObject({ version: 2 });
});
