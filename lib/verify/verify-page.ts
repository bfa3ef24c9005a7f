import type { Check, Judgement } from "#lib/checking/check-claims";
import { headingFault } from "#lib/checking/headings";
import { claimOf } from "#lib/domain/checking/claim";
import type { SourceNames } from "#lib/domain/checking/source-names";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { type Finding, type Flag, flagsOf, isBorneOut } from "#lib/domain/checking/verdict";
import type { Evidence } from "#lib/domain/run/research";
import { citationFinder } from "./cited-evidence";
import { candidatesFor, type Sources } from "./found-evidence";
import { claimsNothing, isSignpost } from "./no-claim";
import type { Page } from "./page";

export type VerifiedSentence = {
  sentenceId: string;
  line: number;
  text: string;
  /** Null: it claims nothing. */
  finding: Finding | null;
  evidence: Evidence[];
  flags: (Flag | { kind: "stale"; reason: string })[];
};

/** What a page is verified against. */
type Library = Sources & { names: SourceNames };
type Judged = { judgement: Judgement; evidence: Evidence[] };

/** A source that is less close than this speaks of something else, and so contradicts nothing. */
const SAME_SUBJECT = 0.55;
const UNCOVERED: Judgement = { verdict: "unsupported", score: 0, reason: "No source covers it.", lostScope: null };

/** A statement stands if any source bears it out. If none does, the closest one says why not. */
async function bySearch(statement: Statement, sources: Library, check: Check): Promise<Judged | null> {
  const candidates = await candidatesFor(statement, sources);
  const judged: Judged[] = [];
  for (const [index, { evidence }] of candidates.entries()) {
    const judgement = await check(claimOf(statement, evidence, sources.names), { glance: index > 0 });
    if (isBorneOut(judgement.verdict) && !judgement.lostScope) return { judgement, evidence };
    judged.push({ judgement, evidence });
  }
  const closeness = candidates[0]?.closeness ?? 0;
  if (await isSignpost(statement.text, closeness)) return null;
  const closest = judged.find(({ judgement }) => isBorneOut(judgement.verdict)) ?? judged[0];
  const verdict = closest?.judgement.verdict ?? "unsupported";
  const isTelling = closeness >= SAME_SUBJECT || verdict === "unchecked" || isBorneOut(verdict);
  return closest && isTelling ? closest : { judgement: UNCOVERED, evidence: [] };
}

/** Judges each sentence, item and row of a page against what it cites, or else against what a search finds. */
export async function* verifyPage(page: Page, sources: Library, check: Check): AsyncGenerator<VerifiedSentence> {
  const statements = statementsOf(page);
  const lookUp = await citationFinder(sources.collectionIds);

  async function verify(sentenceId: string, text: string): Promise<VerifiedSentence> {
    const statement = statements.get(sentenceId) as Statement;
    const { line = 1, citations = [] } = page.origins.get(sentenceId) ?? {};
    const cited = await Promise.all(citations.map((citation) => lookUp(citation, statement)));
    const changes = cited.flatMap(({ change }) => (change ? [{ kind: "stale" as const, reason: change }] : []));
    const evidence = cited.flatMap((one) => one.evidence);
    let judged: Judged | null = null;
    // One word, such as the "Source:" under a code block, only carries its citation.
    if (evidence.length && /^\p{L}+[:：]$/u.test(text)) judged = null;
    else if (evidence.length)
      judged = { judgement: await check(claimOf(statement, evidence, sources.names)), evidence };
    else if (cited.length) judged = { judgement: { ...UNCOVERED, reason: "Nothing that it cites is left." }, evidence };
    else if (!claimsNothing(statement.text)) judged = await bySearch(statement, sources, check);
    const finding = judged && { ...judged.judgement, others: [] };
    const flags = [...changes, ...(finding ? flagsOf(finding) : [])];
    return { sentenceId, line, text, finding, evidence: judged?.evidence ?? [], flags };
  }

  for (const { heading, blocks } of page.sections) {
    const verified: VerifiedSentence[] = [];
    for (const { id, text } of blocks.flatMap(({ kind, sentences }) => (kind === "code" ? [] : sentences)))
      verified.push(await verify(id, text));
    const first = verified.find(({ finding }) => finding);
    const fault = await headingFault(
      heading,
      verified.flatMap(({ evidence }) => evidence),
      check,
    );
    if (first?.finding && fault) {
      first.finding.heading = fault;
      first.flags.push({ kind: "heading", reason: fault });
    }
    yield* verified;
  }
}
