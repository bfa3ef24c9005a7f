import { expect, it } from "vitest";
import { storeQuotedArticle } from "#e2e/quoted-article";
import { claimsOf } from "#lib/domain/article/body";
import { looseEndsOf } from "#lib/domain/article/loose-ends";
import { marksOf, sentencePlaces } from "#lib/domain/editing/marks";
import { typedSections } from "#lib/domain/editing/typed-markdown";
import { addFile } from "#lib/library/add-file";
import { loadAudit } from "#lib/review/reviews";

it("finds each sentence in the editor's text, among markup and its own twins", () => {
  const markdown =
    "Plans.[@a] See [the plans](https://example.com/Plans) **now**.\n\n## Plans\n\n**Plans:** Plans.[@a]\n\n| Plans |\n| - |\n| 解約 𠮷[@b] |\n\n```sh\nsh run\n```\n";
  const places = sentencePlaces(markdown);
  const found = claimsOf(typedSections(markdown)).map(({ sentence }) => places.get(sentence.id));
  expect(found.map((place) => markdown.slice(place?.from, place?.to))).toEqual([
    "Plans",
    "See [the plans](https://example.com/Plans) **now",
    "Plans",
    "解約 𠮷",
    "sh run",
  ]);
  expect(found[2]?.from).toBe(markdown.lastIndexOf("Plans.[@a]"));
});

it("marks a stale sentence with both wordings, and a copied one unless it is set as a quotation", async () => {
  const long = "Every backup is encrypted and then stored in two separate regions.";
  const source = `# Backups\n\nThey are kept for 30 days.\n\n## Safety\n\n${long}`;
  const article = await storeQuotedArticle({
    title: "Backups",
    sources: { "b.md": source },
    text: `They are kept for 30 days.{{kept}} ${long}{{encrypted}}\n\n> ${long}{{encrypted}}\n\nBackups are encrypted, and two regions each hold a copy.{{encrypted}}`,
  });
  const collectionId = article.brief.collectionIds[0] ?? "";
  await addFile({ collectionId, origin: "b.md", bytes: Buffer.from(source.replace("30", "60")), replace: true });
  const audit = await loadAudit(article);
  expect(marksOf(article, audit)).toMatchObject([
    { kind: "stale", quotes: [{ text: "They are kept for 30 days." }, { text: "They are kept for 60 days." }] },
    { kind: "copied", reason: "Copied word for word from “Backups”." },
  ]);
  expect(looseEndsOf(article, audit).copies).toMatchObject([{ text: long, detail: "From Backups › Safety" }]);
});
