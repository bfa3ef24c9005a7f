import { loadExpander } from "#db/search/expanders";
import type { IndexSummary, Scored } from "#db/search/search-lookup";
import type { Keyword, Policy } from "#lib/domain/search/expander";
import { indexTerms, queryTerms } from "#lib/domain/search/search-terms";
import { stem } from "#lib/domain/text/stem";
import { words } from "#lib/domain/text/words";
import { languagesOf } from "../lexical";
import { type Checkpoint, checkpointKeywords, configuredCheckpoint } from "./checkpoint";
import { type Corpus, candidateSetFor, FEATURES } from "./features";
import { chooseKeywords, expandedScores } from "./policy";
import { addTerm, bestRows, lookUp, postingsOf, scoreTerms, type Term } from "./postings";
import { loadVocabulary } from "./vocabulary";

export type Expansion = { ranking: Scored[]; keywords: Keyword[] };

const SHOWN_WORDS = 6;

const corpora = new Map<string, { version: string; corpus: Promise<Corpus> }>();

export async function loadCorpus(index: IndexSummary): Promise<Corpus> {
  const postings = await postingsOf(index);
  return { index, postings, vocabulary: await loadVocabulary(index.collectionId, postings) };
}

/** Held until the collection or its policy changes. */
export function corpusFor(index: IndexSummary, policy: Policy | null): Promise<Corpus> {
  const version = `${index.changes}/${JSON.stringify(policy)}`;
  const known = corpora.get(index.collectionId);
  if (known?.version === version) return known.corpus;
  const corpus = loadCorpus(index);
  corpora.set(index.collectionId, { version, corpus });
  corpus.catch(() => corpora.delete(index.collectionId));
  return corpus;
}

export function weightsOf(policy: Policy): number[] {
  return FEATURES.map((name) => policy.weights[name] ?? 0);
}

/** Returns a function from a term to its word: as the query spells it, or else as the collection does. */
export function speller({ index, vocabulary }: Corpus, query: string): (term: Term) => string {
  const [language] = languagesOf(index);
  const typed = new Map(words(query).map((word) => [stem(word, language), word]));
  return ({ id, text }) => typed.get(text) ?? vocabulary.get(id)?.word ?? text;
}

export async function expandByPolicy(
  index: IndexSummary,
  policy: Policy,
  query: string,
  limit: number,
): Promise<Expansion> {
  const corpus = await corpusFor(index, policy);
  const candidateSet = await candidateSetFor(corpus, query);
  const spell = speller(corpus, query);
  const chosen = chooseKeywords(candidateSet, weightsOf(policy), policy.strength);
  return {
    ranking: bestRows(corpus.postings, expandedScores(candidateSet, chosen), limit),
    keywords: chosen.map(({ term, weight }) => ({
      term: term.text,
      word: spell(term),
      weight,
      added: !candidateSet.own.includes(term),
    })),
  };
}

async function expandByCheckpoint(
  index: IndexSummary,
  checkpoint: Checkpoint,
  query: string,
  limit: number,
): Promise<Expansion> {
  const [postings, languages] = [await postingsOf(index), languagesOf(index)];
  const [language = null] = languages;
  const own = queryTerms(query, languages);
  const keywords = await checkpointKeywords(checkpoint, query, language);
  const scores = scoreTerms(postings, lookUp(postings, own));
  for (const { word, weight } of keywords)
    for (const term of lookUp(postings, indexTerms(word, language))) addTerm(scores, term, weight);
  return {
    ranking: bestRows(postings, scores, limit),
    keywords: keywords.map((keyword) => ({ ...keyword, added: !own.includes(keyword.term) })),
  };
}

/** BM25 for the query plus weighted keywords. Null if the collection has no policy, or none that helps the expert. */
export async function expandedSearch(
  index: IndexSummary,
  query: string,
  limit: number,
  { forExpert = false } = {},
): Promise<Expansion | null> {
  const checkpoint = configuredCheckpoint();
  if (checkpoint) return expandByCheckpoint(index, checkpoint, query, limit);
  const policy = (await loadExpander(index.collectionId))?.policy;
  return policy && (policy.helpsExpert || !forExpert) ? expandByPolicy(index, policy, query, limit) : null;
}

/** The heaviest new words, to show beside a query. */
export function addedWords(keywords: Keyword[]): string[] {
  return [...new Set(keywords.filter(({ added }) => added).map(({ word }) => word))].slice(0, SHOWN_WORDS);
}
