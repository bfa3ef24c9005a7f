import { describe, expect, test } from "vitest";
import { ensureCollection } from "#db/library/collections";
import { labelledLines } from "#e2e/fakes/play";
import { useFakeModel } from "#e2e/harness/model-run";
import { withModel, withoutModels } from "#e2e/harness/shelf";
import { COMMAND_LINE as ME } from "#lib/domain/accounts/access";
import { ANSWER_WORDS, type AnswerProgress, CUT_SHORT } from "#lib/domain/ask/answer";
import { wordCount } from "#lib/domain/text/word-count";
import { seeThrough } from "#lib/engine/execute";
import { addFile } from "#lib/library/add-file";
import { addSample, SAMPLE_COLLECTION, SAMPLE_QUESTION } from "#lib/library/sample";
import { ANSWERABILITY_MODEL } from "#lib/models/reading/answerable";
import { READING_MODEL } from "#lib/models/reading/find-spans";
import { question } from "#lib/operations/ask";
import * as disagreements from "#lib/operations/disagreements";
import { MULTILINGUAL_RERANKER, RERANKER } from "#lib/search/rerank";

async function add(pages: Record<string, string>): Promise<void> {
  const { id: collectionId } = await ensureCollection("default");
  for (const [origin, text] of Object.entries(pages)) await addFile({ collectionId, origin, bytes: Buffer.from(text) });
}
const ask = (text: string, more = {}) => question(ME, { question: text, ...more });
const REFUNDS =
  "# Refunds\n\n## Annual plans\n\nA refund takes 11 days. However, a cheque takes a month.\n\nWe like cake.";
const numbered = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at + 1)).join("");

describe("with the reading model", () => {
  withModel(RERANKER);
  withModel(READING_MODEL);
  withModel(ANSWERABILITY_MODEL);
  const askSample = async (text: string) => {
    await addSample();
    return ask(text, { collection: SAMPLE_COLLECTION });
  };

  test("an answer has the rule and its exception, in the source's words", async () => {
    const { answer, sentences, warnings } = await askSample(SAMPLE_QUESTION);
    expect(answer).toMatch(/within 30 days of purchase.*After 30 days an annual plan is not refundable/s);
    expect(wordCount(answer)).toBeLessThanOrEqual(ANSWER_WORDS);
    for (const { text, verdict, evidence } of sentences) expect([verdict, evidence[0].quote]).toEqual(["quoted", text]);
    expect(warnings).toEqual([]);
  });

  test("a question in a customer's own words is answered", async () => {
    const { answer } = await askSample("Will you tell us before you put prices up?");
    expect(answer).toContain("at least 30 days");
  });

  test("a section on the right subject that lacks the answer is only the nearest", async () => {
    const refusal = await askSample("On which day of the week do you do planned maintenance?");
    expect(refusal).toMatchObject({ answered: false, answer: "", sentences: [] });
    expect(refusal.nearest[0].quote).toMatch(/maintenance/i);
    expect((await askSample("Where do emperor penguins breed?")).nearest).toEqual([]);
  });

  test("another document that disagrees is shown, until a person finds that both are right", async () => {
    const page = (title: string, days: number) =>
      `# ${title}\n\nYou can ask for a refund within ${days} days of a purchase.`;
    await add({ "refunds.md": page("Refunds", 30), "faq.md": page("FAQ", 60) });
    const asked = "How long do I have to ask for a refund?";
    const found = (await ask(asked)).disagreements;
    expect(found.map(({ evidence }) => evidence.map(({ origin }) => origin).sort())).toEqual([
      ["faq.md", "refunds.md"],
    ]);

    await seeThrough((await disagreements.compare(ME, {})).runId);
    const [{ id }] = await disagreements.list(ME, {});
    await disagreements.settle(ME, { id, right: "both", note: "Two products." });
    expect((await ask(asked)).disagreements).toEqual([]);
  });
});

describe("in another language", () => {
  withModel(MULTILINGUAL_RERANKER);

  test("the multilingual reranker picks the sentence, and refuses", async () => {
    await add({
      "faehre.md":
        "# Die Fähre\n\nAn Bord gibt es ein kleines Café. Die Überfahrt dauert bei ruhiger See 40 Minuten.\n\nHunde sind an der Leine zu führen.",
    });
    expect((await ask("Wie lange dauert die Überfahrt?")).answer).toContain("40 Minuten");
    expect(await ask("Wer hat die Fähre gebaut?")).toMatchObject({ answered: false, warnings: [] });
  });
});

describe("without local models", () => {
  withoutModels();

  test("it goes by words, keeps the scope and the exception, and says so", async () => {
    await add({ "refunds.md": REFUNDS });
    expect(await ask("How many days does a refund take?")).toMatchObject({
      answer: "Annual plans: A refund takes 11 days. However, a cheque takes a month.",
      sentences: [{ scope: "Annual plans" }, { scope: null }],
      warnings: [expect.stringMatching(/words alone.*HF_HUB_OFFLINE/)],
    });
    expect((await ask("Which bank sends a refund abroad?")).answered).toBe(false);
  });

  test.each([
    [
      "a short procedure comes whole",
      `To rotate a key:\n\n${numbered(3, (n) => `${n}. Turn dial ${n}.\n`)}`,
      "dial 3",
      false,
    ],
    [
      "a long procedure is cut",
      `To rotate a key:\n\n${numbered(15, (n) => `${n}. Turn dial ${n} until the lamp above it goes out.\n`)}`,
      "dial 1 ",
      true,
    ],
    [
      "a long sentence is cut",
      `You rotate a key by hand${numbered(40, (n) => `, or with tool ${n}`)}.`,
      "by hand",
      true,
    ],
  ])("%s", async (_name, text, wanted, isCut) => {
    await add({ "keys.md": `# Keys\n\n${text}` });
    const { answer, warnings } = await ask("How do I rotate a key?");
    expect(answer).toContain(wanted);
    expect(wordCount(answer)).toBeLessThanOrEqual(ANSWER_WORDS);
    expect(warnings.includes(CUT_SHORT)).toBe(isCut);
  });
});

describe("with a language model", () => {
  async function askModel(statements: string[]) {
    const fake = await useFakeModel({
      chunkDelayMs: 150,
      reply({ job, input }) {
        const labels = labelledLines(input).flatMap(({ label, text }) => (text.includes("11 days") ? [label] : []));
        if (job === "answer") return JSON.stringify({ facts: statements.map((statement) => ({ labels, statement })) });
      },
    });
    await add({ "refunds.md": "# Refunds\n\nA refund takes 11 days." });
    const progress: AnswerProgress[] = [];
    const onProgress = (line: AnswerProgress) => progress.push(line);
    const answer = await ask("How long does a refund take?", { writer: "model", onProgress });
    return { answer, progress, calls: fake.requests.filter(({ job }) => job === "answer") };
  }

  test("its wording streams, takes one call, and reads unchecked without the checker's models", async () => {
    const statement = "You get a refund in 11 days.";
    const { answer, progress, calls } = await askModel([statement]);
    expect(answer).toMatchObject({
      answer: statement,
      sentences: [{ verdict: "unchecked", evidence: [{ quote: "A refund takes 11 days." }] }],
      warnings: [expect.stringContaining("unchecked")],
    });
    expect(progress).toContainEqual({ draft: expect.stringMatching(/^You get/) });
    expect(calls.map(({ instructions }) => instructions)).toEqual([expect.stringContaining("short answer")]);
  });

  test("a false sentence gives way to its quote", async () => {
    const { answer } = await askModel(["A refund takes 12 days."]);
    expect(answer.sentences).toMatchObject([{ text: "A refund takes 11 days.", verdict: "quoted" }]);
  });

  test("its refusal stands", async () => {
    expect((await askModel([])).answer).toMatchObject({ answered: false, nearest: [{ origin: "refunds.md" }] });
  });
});
