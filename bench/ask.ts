// How often the quoting writer answers right and refuses rightly, and how fast: npm run bench -- ask [FOLDER...]
// A folder is a handbook that ask-questions.json names, or a test collection in BEIR's layout. The default is the sample.
// SHOW_ANSWERS=1 prints every answer. For words alone, set HF_HUB_OFFLINE=1 and STORMDESK_MODELS to an empty folder.
import { basename, join } from "node:path";
import { ensureCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import type { Answer } from "#lib/domain/ask/answer";
import { askLibrary } from "#lib/engine/ask";
import { addPaths } from "#lib/library/add-paths";
import { embedPending } from "#lib/search/embed-pending";
import labelled from "./ask-questions.json";
import { loadBeir } from "./beir";
import { percentile } from "./statistics";

/** Without `isRight`, the collection has no answer. */
type Question = { text: string; isRight?: (answer: Answer) => boolean };
type Questions = { collectionId: string; questions: Question[] };

const handbooks: Record<string, { question: string; answer: string | null }[]> = labelled.handbooks;

async function ofHandbook(folder: string): Promise<Questions> {
  const name = basename(folder);
  await addPaths([folder], { collection: name });
  const { id: collectionId } = await ensureCollection(name);
  await embedPending({ collectionIds: [collectionId] });
  const questions = (handbooks[name] ?? []).map(({ question, answer: pattern }) => ({
    text: question,
    isRight: pattern ? ({ answer }: Answer) => new RegExp(pattern, "i").test(answer) : undefined,
  }));
  return { collectionId, questions };
}

/** Every second document is left out, so that its questions have no answer. A right answer opens with a judged document. */
async function ofTestCollection(folder: string): Promise<Questions> {
  const { collectionId, queries } = await loadBeir(folder, (at) => at % 2 === 0);
  const origins = new Set((await holdingsOf(collectionId)).map(({ origin }) => origin));
  const questions = queries.map(({ text, relevant }) => ({
    text,
    isRight: relevant.isDisjointFrom(origins)
      ? undefined
      : ({ sentences }: Answer) => relevant.has(sentences[0]?.evidence[0]?.origin ?? ""),
  }));
  return { collectionId, questions };
}

const folders = process.argv.slice(2);
for (const folder of folders.length ? folders : [join(import.meta.dirname, "../samples/larkspur")]) {
  const { collectionId, questions } = await (basename(folder) in handbooks ? ofHandbook : ofTestCollection)(folder);
  const times: number[] = [];
  const counts = { right: 0, wrong: 0, missed: 0, refused: 0, guessed: 0 };
  for (const { text, isRight } of questions) {
    const started = performance.now();
    const answer = await askLibrary({
      question: text,
      author: "",
      collectionIds: [collectionId],
      writer: "quoting",
      spendingCap: null,
    });
    times.push(performance.now() - started);
    const ifAnswered = isRight ? (isRight(answer) ? "right" : "wrong") : "guessed";
    const outcome = answer.answered ? ifAnswered : isRight ? "missed" : "refused";
    counts[outcome]++;
    if (process.env.SHOW_ANSWERS) console.log(`${outcome}: ${text}\n  ${answer.answer}`);
  }
  const { right, wrong, missed, refused, guessed } = counts;
  const [first = 0, ...warm] = times;
  console.log(
    `${basename(folder)}: of ${right + wrong + missed} covered, ${right} right, ${wrong} wrong and ${missed} refused; of ${refused + guessed} uncovered, ${refused} refused`,
  );
  console.log(
    `  median ${percentile(warm, 0.5).toFixed(0)} ms, 95th percentile ${percentile(warm, 0.95).toFixed(0)} ms, first ${first.toFixed(0)} ms`,
  );
}
