import { expect, it } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { labelledLines } from "#e2e/fakes/play";
import { modelRun, useFakeModel } from "#e2e/harness/model-run";
import { claimsOf } from "#lib/domain/article/body";
import { modelWriterFor } from "#lib/engine/model-writer";
import { reviewFlags } from "./second-opinion";

it("asks about flagged sentences alone, never about a wrong figure, and leaves the flags if the model is gone", async () => {
  const lines = ["Data is kept for 30 days.", "Backups last 60 days.", "Logs last a week.", "Mail is kept too."];
  const fake = await useFakeModel({
    reply: ({ job, input }) =>
      job === "section"
        ? lines.map((line) => `${line} [${labelledLines(input).find(({ text }) => text === line)?.label}]`).join(" ")
        : job === "answer"
          ? JSON.stringify({ facts: labelledLines(input).map(({ label }) => ({ labels: [label], statement: "" })) })
          : undefined,
  });
  const { run } = await modelRun(
    { topic: "Data retention", perspectives: 0, turns: 1, outline: ["Data retention"] },
    { "a.md": `# Data retention\n\n${lines.join(" ")}` },
  );
  const article = await loadArticle(run.articleId);
  const [sound, edited, wrong] = claimsOf(article.sections.slice(1)).map(({ sentence }) => sentence);
  edited.text = "Backups last 90 days.";
  for (const { id } of [sound, edited, wrong])
    article.findings[id] = { ...article.findings[id], verdict: "partial", reason: "It says more." };

  const warnings = [];
  const step = (key: string) => ({
    key,
    signal: new AbortController().signal,
    showNote() {},
    warn: (text) => warnings.push(text),
  });
  const writer = await modelWriterFor(run);
  const review = (key: string) =>
    reviewFlags({ writer, finished: () => [], step: (_, work) => work(step(key)) }, article, []);

  const opinions = [true, false, true].map((isSound, at) => ({
    label: `N${at + 1}`,
    reason: "The same words.",
    sound: isSound,
  }));
  fake.options.reply = () => JSON.stringify({ opinions });
  expect(await review("first")).toEqual([{ sentenceId: sound.id, reason: "The same words." }]);
  expect(labelledLines(fake.requests.at(-1).input).map(({ text }) => text)).toEqual([sound.text, wrong.text]);

  fake.options.reply = () => ({ status: 401, error: { message: "Wrong key" } });
  expect(await review("second")).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining("they all stand")]);
});
