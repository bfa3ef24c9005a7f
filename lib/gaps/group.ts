import { LRUCache } from "lru-cache";
import type { SourceNames } from "#lib/domain/checking/source-names";
import { contentId } from "#lib/domain/ids";
import { collectionNames } from "#lib/library/collection-names";
import { cluster } from "./cluster";
import { keywordsOf } from "./keywords";
import { subjectOf } from "./subject";

/** The work grows with the square of this. The less asked beyond it stand alone. */
const MOST_GROUPED = 2000;

type Group = { subject: string; members: number[] };

async function group(questions: string[], names: SourceNames): Promise<Group[]> {
  const texts = questions.map((question) => keywordsOf(question, names));
  const alone = texts.map((_, at) => [at]).slice(MOST_GROUPED);
  const groups: Group[] = [];
  for (const members of [...(await cluster(texts.slice(0, MOST_GROUPED))), ...alone]) {
    const own = members.flatMap((at) => questions[at] ?? []);
    groups.push({ members, subject: own.length > 1 ? await subjectOf(own, names) : own.join() });
  }
  return groups;
}

const recent = new LRUCache<string, Group[], { collectionId: string; questions: string[] }>({
  max: 20,
  fetchMethod: async (_key, _stale, { context }) =>
    group(context.questions, await collectionNames([context.collectionId])),
});

/** The questions' indexes by subject. A question that stands alone is its own subject. */
export async function groupBySubject(collectionId: string, questions: string[]): Promise<Group[]> {
  return recent.forceFetch(contentId([collectionId, ...questions].join("\n")), {
    context: { collectionId, questions },
  });
}
