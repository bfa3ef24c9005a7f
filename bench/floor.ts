// How often the relevance floor passes covered questions and refuses others: npm run bench -- floor FOLDER_OF_HANDBOOKS
// For words alone, set HF_HUB_OFFLINE=1 and STORMDESK_MODELS to an empty folder.
import { join } from "node:path";
import { ensureCollection } from "#db/library/collections";
import { addPaths } from "#lib/library/add-paths";
import { embedPending } from "#lib/search/embed-pending";
import { retrieve } from "#lib/search/retrieve";
import labelled from "./floor-questions.json";
import { percentile } from "./statistics";

const times: number[] = [];
for (const [name, { covered, uncovered }] of Object.entries(labelled.handbooks)) {
  await addPaths([join(process.argv[2] ?? ".", name)], { collection: name });
  const collectionIds = [(await ensureCollection(name)).id];
  await embedPending({ collectionIds });
  const misjudged = async (questions: string[], wanted: boolean) => {
    const wrong: string[] = [];
    for (const question of questions) {
      const started = performance.now();
      const { passages } = await retrieve({ collectionIds, question, queries: [question], topK: 3, seen: [] });
      times.push(performance.now() - started);
      if (passages.length > 0 !== wanted) wrong.push(question);
    }
    return wrong;
  };
  const [refused, passed] = [await misjudged(covered, true), await misjudged(uncovered, false)];
  console.log(
    `${name}: ${covered.length - refused.length}/${covered.length} covered passed, ${uncovered.length - passed.length}/${uncovered.length} uncovered refused`,
  );
  for (const question of refused) console.log(`  refused: ${question}`);
  for (const question of passed) console.log(`  passed: ${question}`);
}
console.log(`median ${percentile(times, 0.5).toFixed(0)} ms a question`);
