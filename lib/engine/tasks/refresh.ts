import { loadArticle } from "#db/articles/articles";
import { loadPassages } from "#db/library/passages";
import { loadTurns } from "#db/runs/research";
import { contentId, newId } from "#lib/domain/ids";
import { type PassageRange, wordingKey } from "#lib/domain/review/stale";
import { hitOf } from "#lib/domain/run/events";
import { type Evidence, NEW_FACTS, type Persona, procedureOf, SOURCE_UPDATE } from "#lib/domain/run/research";
import { plural } from "#lib/domain/text/plural";
import { citedWordings, newSince, offersOf } from "#lib/staleness/new-facts";
import { staleSentences } from "#lib/staleness/staleness";
import { rangeKey, updateArticle } from "#lib/staleness/update-article";
import { makeFacts } from "#lib/storm/evidence/make-facts";
import type { Step } from "#lib/storm/writers/writer";
import { sourcesFor } from "../sources";
import type { Ending, Job } from "../steps";
import { writerFor } from "../writers";
import { checkRevision } from "./check";

type Asked = { persona: Persona; key: string; text: string; queries: string[] };

/** Stores places as the answer to a question, so that a refreshed sentence has the same trail as the others. */
async function record(
  { run, steps }: Job,
  { persona, key, text, queries }: Asked,
  places: PassageRange[],
): Promise<Evidence[]> {
  const turn = (await loadTurns(run.articleId)).filter(({ personaId }) => personaId === persona.id).length + 1;
  await steps.step(`${persona.id}/start`, async () => ({ type: "interview.started", persona }));
  const { question } = await steps.step(`${persona.id}/${key}/ask`, async () => ({
    type: "question.asked",
    question: { id: newId(), personaId: persona.id, turn, text, queries },
  }));
  const { hits } = await steps.step(`${persona.id}/${key}/retrieve`, async () => {
    const passages = await loadPassages([...new Set(places.map(({ passageId }) => passageId))]);
    return { type: "passages.retrieved", questionId: question.id, hits: passages.map(hitOf), keywords: [] };
  });
  const passages = await loadPassages(hits.map(({ passageId }) => passageId));
  const { facts } = await steps.step(`${persona.id}/${key}/answer`, async () => ({
    type: "question.answered",
    questionId: question.id,
    facts: [...new Map(places.map((place) => [rangeKey(place), place])).values()].flatMap(
      ({ passageId, start, end }) => {
        const quote = passages.find(({ id }) => id === passageId)?.text.slice(start, end);
        return quote ? [{ id: newId(), questionId: question.id, passageId, statement: quote, quote, start, end }] : [];
      },
    ),
  }));
  return facts.flatMap((fact) =>
    passages.filter(({ id }) => id === fact.passageId).map((passage) => ({ fact, passage })),
  );
}

/** Saves a revision in which the stale sentences and their lists rest on the sources as they are now. */
async function regroundStale(job: Job): Promise<string> {
  const { run, steps } = job;
  const published = steps.finished().find((event) => event.type === "article.published");
  if (published) return `${published.note}.`;
  const stale = await staleSentences(run.articleId, { judge: true, signal: job.signal });
  if (stale.length === 0) return "No sentence was stale.";

  const article = await loadArticle(run.articleId);
  const recordQuotes = (quotes: Evidence[]) => {
    const places = quotes.map(({ fact }) => fact);
    // After a resume, an edit may have made other words needed than those already recorded.
    const key = contentId(places.map(rangeKey).join());
    const text = `What does “${quotes[0]?.passage.document.title}” say now?`;
    return record(job, { persona: SOURCE_UPDATE, key, text, queries: [] }, places);
  };
  const content = await updateArticle(article, stale, recordQuotes, { signal: job.signal });
  const shown = content.heldBack.length - article.heldBack.length;
  const updated = `Updated ${plural(new Set(stale.map(({ sentenceId }) => sentenceId)).size, "stale sentence")}`;
  const note = shown ? `${updated}, in part by holding ${shown} back` : updated;
  await steps.step("publish", async () => ({ type: "article.published", content, note, after: article.number }));
  return `${note}.`;
}

/** Asks the stored questions again, and keeps the answers' words that were not there when the article was written. */
async function replayQueries(job: Job): Promise<string> {
  const { run, signal } = job;
  const { research, savedAt } = await loadArticle(run.articleId, 1);
  const isNew = newSince(savedAt);
  const latest = await loadArticle(run.articleId);
  // An offer that has gone with a change of its source may come back in its new scope.
  const offers = (await offersOf(latest)).flatMap(({ evidence }) => evidence.map(({ fact }) => fact));
  const learned = research.turns.flatMap(({ personaId, facts }) => (personaId === NEW_FACTS.id ? [] : facts));
  const known = new Set([...learned, ...offers].map(({ quote }) => wordingKey(quote))).union(citedWordings(latest));
  const sources = sourcesFor(run.brief);
  // Picking sentences needs no language model, so an update never costs a call.
  const writer = await writerFor({ ...run, brief: { ...run.brief, writer: "quoting" } });
  const notes = new Set<string>();
  const step: Step = { key: "replay", signal, showText() {}, showNote() {}, warn: (note) => void notes.add(note) };

  let found = 0;
  for (const { id, personaId, text, queries } of research.turns) {
    if (personaId === SOURCE_UPDATE.id || personaId === NEW_FACTS.id) continue;
    signal.throwIfAborted();
    const { passages } = await sources.retrieve(step, { question: text, queries, seen: [] });
    if (!passages.some(({ document }) => document.addedAt > savedAt)) continue;
    const drafts = await writer.answer(step, { question: text, passages, history: [] });
    const facts = await makeFacts({ check: async () => [] }, id, drafts, passages);
    const evidence = facts.flatMap((fact) =>
      passages.filter((passage) => passage.id === fact.passageId).map((passage) => ({ fact, passage })),
    );
    const offered: PassageRange[] = [];
    for (const piece of Map.groupBy(evidence, (one) => procedureOf(one) ?? one.fact.id).values()) {
      const unknown = piece.filter(({ fact }) => !known.has(wordingKey(fact.quote)));
      if (!(await Promise.all(unknown.map(({ passage, fact }) => isNew(passage, fact.quote)))).includes(true)) continue;
      for (const { fact } of piece) known.add(wordingKey(fact.quote));
      offered.push(...piece.map(({ fact }) => fact));
      found++;
    }
    if (offered.length) await record(job, { persona: NEW_FACTS, key: id, text, queries }, offered);
  }
  return [found ? `Found ${plural(found, "new fact")}.` : "Found no new facts.", ...[...notes].slice(0, 3)].join(" ");
}

export async function refreshArticle(job: Job): Promise<Ending> {
  const updated = await regroundStale(job);
  await checkRevision(job);
  return { status: "done", message: `${updated} ${await replayQueries(job)}` };
}
