import { pointsBack } from "#lib/domain/article/connectives";
import { termsOf } from "#lib/domain/checking/clauses";
import type { Statement } from "#lib/domain/checking/statement";
import type { Passage } from "#lib/domain/library/document";
import { type Evidence, evidenceAt, scopeOf } from "#lib/domain/run/research";
import { searchLibrary } from "#lib/search/search";
import { similarity } from "#lib/search/similarity";

export type Sources = { collectionIds: string[]; leaveOut: string[] };

/** Some sentences that between them may bear a statement out. `closeness` is that of the nearest, from 0 to 1. */
export type Candidate = { evidence: Evidence[]; closeness: number };

const PASSAGES = 6;
/** Only the sentences with most of the statement's words are encoded. */
const SHORTLIST = 16;
const CANDIDATES = 3;
const MOST_SENTENCES = 4;
const LONGEST_QUERY = 1500;

type Sentence = { evidence: Evidence; terms: Set<string>; inScope: Set<string>; rank: number; closeness: number };

/** With what a reader would know it to be about, so that "It is kept for 30 days" finds its subject. */
function queryFor({ text, setting, leadIn }: Statement): string {
  const lines = setting.split("\n");
  const about = [lines[0], leadIn, pointsBack(text) || termsOf(text).size < 5 ? lines.at(-1) : ""];
  // Twice, so that its own words outweigh those around it.
  return [text, text, ...new Set(about)].join("\n").slice(0, LONGEST_QUERY);
}

/** Adds the sentences that have most of what is still lacking: a statement may rest on two passages. */
function completed(first: Sentence, sentences: Sentence[], wanted: Set<string>): Evidence[] {
  const chosen = [first];
  let lacking = wanted.difference(first.terms).difference(first.inScope);
  while (chosen.length < MOST_SENTENCES) {
    const gain = ({ terms, evidence, closeness }: Sentence) => {
      const sameDocument = evidence.passage.document.id === first.evidence.passage.document.id;
      const near = evidence.passage.id === first.evidence.passage.id ? 1 : sameDocument ? 0.7 : 0.4;
      return terms.intersection(lacking).size * near * (0.5 + closeness);
    };
    const [next] = sentences.filter((one) => !chosen.includes(one)).sort((one, other) => gain(other) - gain(one));
    if (!next || gain(next) < 0.8) break;
    chosen.push(next);
    lacking = lacking.difference(next.terms);
  }
  const place = ({ evidence: { passage, fact } }: Sentence) => passage.ordinal * 1e6 + fact.start;
  return chosen.sort((one, other) => place(one) - place(other)).map(({ evidence }) => evidence);
}

/** What the library has that comes closest to a statement, best first. */
export async function candidatesFor(statement: Statement, sources: Sources): Promise<Candidate[]> {
  const hits = await searchLibrary({ ...sources, query: queryFor(statement), topK: PASSAGES, mode: "best" });
  return candidatesAmong(
    statement,
    hits.map(({ passage }, rank) => ({ passage, rank })),
  );
}

/** The same among given passages. A lower `rank` breaks a tie. */
export async function candidatesAmong(
  statement: Statement,
  hits: { passage: Passage; rank: number }[],
): Promise<Candidate[]> {
  const wanted = termsOf(statement.text);
  const seen = termsOf(`${statement.setting}\n${statement.text}`);
  const all = hits.flatMap(({ passage, rank }) =>
    passage.units
      .filter(({ kind }) => kind !== "code")
      .map((unit): Sentence => {
        const evidence = evidenceAt(passage, unit);
        const inScope = termsOf(scopeOf(evidence).join("\n")).intersection(seen);
        return { evidence, terms: termsOf(evidence.fact.quote).intersection(wanted), inScope, rank, closeness: 0 };
      }),
  );
  const byWords = ({ terms, inScope, rank }: Sentence) =>
    terms.size / (wanted.size || 1) + 0.03 * Math.min(inScope.size, 4) - 0.02 * rank;
  const sentences = all.sort((one, other) => byWords(other) - byWords(one)).slice(0, SHORTLIST);
  const [closeness = []] = await similarity(
    [statement.text],
    sentences.map(({ evidence }) => evidence.fact.quote),
  );
  for (const [at, sentence] of sentences.entries()) sentence.closeness = closeness[at] ?? 0;

  const candidates: Candidate[] = [];
  for (const first of sentences.toSorted(
    (one, other) => other.closeness + byWords(other) - one.closeness - byWords(one),
  )) {
    if (candidates.some(({ evidence }) => evidence.includes(first.evidence))) continue;
    candidates.push({ evidence: completed(first, sentences, wanted), closeness: first.closeness });
    if (candidates.length === CANDIDATES) break;
  }
  return candidates;
}
