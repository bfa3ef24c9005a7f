import fc from "fast-check";
import { expect, test } from "vitest";
import { listArticles, loadArticle } from "#db/articles/articles";
import { stormFolder } from "#e2e/harness/storm-folder";
import { evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { STORM_FILES } from "#lib/domain/article/storm-files";
import { unansweredQuestions } from "#lib/domain/article/trail";
import { checkArticle } from "#lib/review/check-article";
import { staleSentences } from "#lib/staleness/staleness";
import { importStormRun } from "./import-run";
import { citingSentences, readStormProse } from "./storm-prose";

async function imported(texts: Record<string, string | Buffer>) {
  const files = new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
  const { articleId } = await importStormRun({ folder: "Honey_bees", files, author: "Writer" });
  await checkArticle(articleId, { rulesOnly: true });
  const article = await loadArticle(articleId);
  const verdicts = claimsOf(article.sections).map(({ sentence }) => article.findings[sentence.id]?.verdict);
  return { ...article, verdicts };
}

const quoted = Array(6).fill("quoted");
const VERDICTS = ["contradicted", ...quoted, "uncited", ...quoted];

test("stores the article with a whole trail, and keeps its uncited sentences", async () => {
  const { title, writer, warnings, sections, research, verdicts } = await imported(stormFolder());
  expect([title, writer, warnings, verdicts]).toEqual(["Honey bees", "imported", [], VERDICTS]);
  expect(sections.map(({ heading, level }) => `${level} ${heading}`)).toEqual([
    "1 null",
    "2 Life in the hive",
    "3 Again",
  ]);
  expect(research.personas.map(({ name }) => name)).toEqual(["Basic fact writer", "Beekeeper", "Reference list"]);
  expect(research.turns[1]).toMatchObject({ text: "How does a hive live?", queries: ["bee hive life"] });
  expect(evidenceOf(research).size).toBe(6);
  for (const { fact, passage } of evidenceOf(research).values())
    expect(passage.text.slice(fact.start, fact.end)).toBe(fact.quote);
});

test("reports broken numbering and mends it from the draft, the lead included", async () => {
  const { warnings, verdicts } = await imported(stormFolder({ renumbered: true }));
  expect([warnings, verdicts]).toEqual([[expect.stringMatching(/numbering is broken: 12 of the 12/)], VERDICTS]);
});

test("trusts the polished numbers where it is the draft's that are out of date", async () => {
  const draft = stormFolder({ renumbered: true })[STORM_FILES.polished] ?? "";
  expect(await imported({ ...stormFolder(), [STORM_FILES.draft]: draft })).toMatchObject({
    warnings: [],
    verdicts: VERDICTS,
  });
});

test("notices broken numbering without a draft, and numbers that lead nowhere", async () => {
  const files = stormFolder({ renumbered: true });
  const polished = `${files[STORM_FILES.polished]}\nWasps sting[40].`;
  const { warnings, verdicts } = await imported({
    ...files,
    [STORM_FILES.draft]: "",
    [STORM_FILES.polished]: polished,
  });
  expect(warnings).toEqual([expect.stringContaining("seems broken"), expect.stringContaining("[40]")]);
  expect(verdicts.at(-1)).toBe("uncited");
});

test("does without a readable conversation log, and reads a text written on Windows", async () => {
  const polished = Buffer.from("# summary\r\n\r\nThe queen\x92s eggs hatch[2].\r\n", "latin1");
  const { warnings, sections } = await imported({
    ...stormFolder(),
    [STORM_FILES.conversations]: "[{",
    [STORM_FILES.polished]: polished,
  });
  expect(warnings).toEqual([expect.stringContaining(STORM_FILES.conversations)]);
  expect(claimsOf(sections)).toMatchObject([
    { sentence: { text: "The queen’s eggs hatch.", factIds: [expect.any(String)] } },
  ]);
});

test("a second import of the same pages with other snippets makes nothing stale", async () => {
  await imported(stormFolder());
  const other = Object.entries(stormFolder()).map(([name, text]) => [name, text.replaceAll("wax", "paper")]);
  await imported(Object.fromEntries(other));
  expect([(await listArticles({ limit: 9 })).total, await staleSentences()]).toEqual([2, []]);
});

test.each([
  [{ [STORM_FILES.polished]: "", [STORM_FILES.draft]: "" }, /has no text in/],
  [{ [STORM_FILES.polished]: "# Only a heading" }, /no sentences/],
  [{ [STORM_FILES.references]: "{}" }, /url_to_info.json is not as.*url_to_unified_index/],
  [{ [STORM_FILES.references]: " ".repeat(10_000_001) }, /over 10 MB/],
  [{ [STORM_FILES.polished]: "word ".repeat(50_000) }, /200,000 characters/],
])("refuses bad input with the cause, and stores no article: %#", async (change, cause) => {
  await expect(imported({ ...stormFolder(), ...change })).rejects.toThrow(cause);
  expect((await listArticles({ limit: 1 })).total).toBe(0);
});

test("reads every way to write a citation, and takes no code or link for one", () => {
  const text = "Use `a[0]` at 3.5 percent[1, 2]. See [7](https://x.example) too [3-5].\n蜂です[6]。";
  expect(citingSentences(readStormProse(text))).toEqual([
    { text: "Use a[0] at 3.5 percent.", numbers: [1, 2] },
    { text: "See 7 too.", numbers: [3, 4, 5] },
    { text: "蜂です。", numbers: [6] },
  ]);
  const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 99 }), { minLength: 1, maxLength: 4 });
  const forms = fc.constantFrom("Bees hum#.", "Bees hum #.", "Bees hum.#", "Bees#, e.g. in the U.S., hum.");
  fc.assert(
    fc.property(fc.array(fc.tuple(forms, numbers), { minLength: 1 }), fc.constantFrom(" ", "\n"), (sentences, gap) => {
      const written = sentences.map(([form, cited]) =>
        form.replace("#", cited.map((number) => `[${number}]`).join("")),
      );
      expect(citingSentences(readStormProse(written.join(gap))).map((one) => one.numbers)).toEqual(
        sentences.map(([, cited]) => cited),
      );
    }),
  );
});

test("an answer without citations is no gap, and a refusal is one", async () => {
  const files = stormFolder();
  const [{ perspective, dlg_turns }] = JSON.parse(files[STORM_FILES.conversations] ?? "");
  const turns = [
    { ...dlg_turns[0], user_utterance: "Who lays eggs?", agent_utterance: "The queen lays the eggs." },
    {
      ...dlg_turns[0],
      user_utterance: "Do bees sleep?",
      agent_utterance: "I cannot answer this question based on the available information.",
    },
  ];
  const { research } = await imported({
    ...files,
    [STORM_FILES.conversations]: JSON.stringify([{ perspective, dlg_turns: turns }]),
  });
  expect(unansweredQuestions(research).map(({ text }) => text)).toEqual(["Do bees sleep?"]);
});
