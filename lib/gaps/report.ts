import { loadAnswers } from "#db/answers/answers";
import { askedQuestions } from "#db/answers/asked-questions";
import type { Answer, Quotation } from "#lib/domain/ask/answer";
import { type Gap, type GapQuestion, type GapReport, sectionOf } from "#lib/domain/gaps/gap";
import type { AskedQuestion } from "#lib/domain/gaps/question";
import { groupBySubject } from "./group";

const MOST_SECTIONS = 3;

const shown = ({ key, text, times, askedBy, answerId }: AskedQuestion): GapQuestion => ({
  key,
  text,
  times,
  askedBy,
  answerId,
});

/** The sections that most of the answers name. One that only a stray question of many comes near covers nothing. */
function sectionsOf(answers: Answer[]): Quotation[] {
  const named = answers.flatMap(({ nearest, sentences }) => {
    const all = [...sentences.flatMap(({ evidence }) => evidence), ...nearest];
    return [...Map.groupBy(all, sectionOf).values()].flatMap((same) => same.slice(0, 1));
  });
  return [...Map.groupBy(named, sectionOf).values()]
    .filter((same) => same.length * 3 >= Math.min(answers.length, 12))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_SECTIONS)
    .flatMap((same) => same.slice(0, 1));
}

async function gapsAmong(collectionId: string, questions: AskedQuestion[]): Promise<Gap[]> {
  const stored = await loadAnswers(questions.flatMap(({ answerId }) => answerId ?? []));
  const answers = new Map(stored.map(({ id, content }) => [id, content]));
  const groups = await groupBySubject(
    collectionId,
    questions.map(({ text }) => text),
  );
  const gaps = groups.map(({ subject, members }) => {
    const own = members.flatMap((at) => questions[at] ?? []);
    return {
      id: own[0]?.key ?? "",
      subject,
      times: own.reduce((sum, { times }) => sum + times, 0),
      questions: own.map(shown),
      sections: sectionsOf(own.flatMap(({ answerId }) => answers.get(answerId ?? "") ?? [])),
    };
  });
  return gaps.sort((a, b) => b.times - a.times || a.subject.localeCompare(b.subject));
}

export function countsOf(asked: AskedQuestion[]): GapReport["counts"] {
  const kept = asked.filter(({ dismissed }) => !dismissed);
  const count = (state: string) =>
    kept.filter(({ status, outdated }) => (outdated ? "outdated" : status) === state).length;
  return {
    asked: asked.length,
    answered: count("answered"),
    open: count("open"),
    closed: count("closed"),
    unchecked: count("unchecked"),
    outdated: count("outdated"),
    dismissed: asked.length - kept.length,
  };
}

/** A collection's gaps, or those of one list, most asked first. */
export async function gapReport(collectionId: string, listId?: string): Promise<GapReport> {
  const asked = await askedQuestions(collectionId, listId);
  const having = (wanted: string) =>
    asked.filter(({ status, dismissed, outdated }) => status === wanted && !dismissed && !outdated);
  const refusals = await loadAnswers(having("open").flatMap(({ answerId }) => answerId ?? []));
  return {
    warnings: [...new Set(refusals.flatMap(({ content }) => (content?.answered === false ? content.warnings : [])))],
    counts: countsOf(asked),
    open: await gapsAmong(collectionId, having("open")),
    closed: await gapsAmong(collectionId, having("closed")),
    answered: having("answered").map(shown),
    dismissed: asked.filter(({ dismissed }) => dismissed).map(shown),
  };
}

/** By the key of any of its questions, since groups shift as questions come and go. */
export function gapWith({ open }: GapReport, key: string): Gap | undefined {
  return open.find(({ questions }) => questions.some((question) => question.key === key));
}
