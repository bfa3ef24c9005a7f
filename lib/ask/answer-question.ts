import { ANSWER_WORDS, type Answer, quotationOf } from "#lib/domain/ask/answer";
import { evidenceAt } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import { type Expert, findFacts, findPassages } from "#lib/storm/stages/expert";
import type { Step } from "#lib/storm/writers/writer";

/** The expert, with what an answer records of it. */
export type Answerer = Expert & { about: Pick<Answer, "writer" | "runId"> };

/** A short cited answer, or a refusal with the nearest sections. It stores nothing. */
export async function answerQuestion(expert: Answerer, step: Step, question: string): Promise<Answer> {
  const { passages } = await findPassages(expert, step, { text: question, queries: [question] });
  let room = ANSWER_WORDS;
  const sentences = (await findFacts(expert, step, { id: "", text: question }, passages)).flatMap((fact) => {
    const passage = passages.find(({ id }) => id === fact.passageId);
    room -= wordCount(fact.quote);
    if (!passage || room < 0) return [];
    return [{ text: fact.quote, scope: null, verdict: "quoted" as const, evidence: [quotationOf({ fact, passage })] }];
  });
  const nearest = passages.flatMap((passage) => passage.units.slice(0, 1).map((unit) => evidenceAt(passage, unit)));
  return {
    question,
    answered: sentences.length > 0,
    answer: sentences.map(({ text }) => text).join(" "),
    sentences,
    disagreements: [],
    nearest: sentences.length ? [] : nearest.slice(0, 3).map(quotationOf),
    warnings: [],
    ...expert.about,
  };
}
