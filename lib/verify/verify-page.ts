import type { Check } from "#lib/checking/check-claims";
import { headingFault } from "#lib/checking/headings";
import type { Sentence } from "#lib/domain/article/body";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { type Finding, flagsOf } from "#lib/domain/checking/verdict";
import type { Evidence } from "#lib/domain/run/research";
import { inFlight } from "#lib/processes/in-flight";
import { citationFinder } from "./citations/cited-evidence";
import { judgeByCitations } from "./citations/judge-by-citations";
import { judgeBySearch, type Library } from "./judge-by-search";
import { isNavigation } from "./no-claim";
import type { Page } from "./page";
import { asConflict, openRivalFinder } from "./rivals";
import { gravityOf, type RankedFlag, ranked } from "./strength";
import { verdictCache } from "./verdict-cache";

export type VerifiedSentence = {
  sentenceId: string;
  line: number;
  text: string;
  /** Null: it claims nothing. */
  finding: Finding | null;
  /** The closest first. */
  evidence: Evidence[];
  /** Another source, which disagrees with the evidence. */
  rival?: Evidence;
  flags: RankedFlag[];
};

/** All that a sentence was held against. */
export const quotesOf = ({ evidence, rival }: VerifiedSentence): Evidence[] =>
  rival ? [...evidence, rival] : evidence;

/**
 * Judges each sentence, item and row of a page against what it cites, or else against what a search finds. Verdicts are
 * kept, so `check` must be the whole judge, with its models.
 */
export async function* verifyPage(page: Page, sources: Library, check: Check): AsyncGenerator<VerifiedSentence> {
  const statements = statementsOf(page);
  const { documentOf, lookUp } = await citationFinder(sources.collectionIds);
  const once = await verdictCache(sources);
  const openRival = await openRivalFinder(sources.collectionIds);
  const isPublished = ({ id }: { id: string }) => page.origins.get(id)?.citations.some(({ published }) => published);

  async function verify(sentence: Sentence): Promise<VerifiedSentence> {
    const { id: sentenceId, text } = sentence;
    const statement = statements.get(sentenceId) as Statement;
    const { line = 1, citations = [], edited, leaveOut = [] } = page.origins.get(sentenceId) ?? {};
    if (!citations.length && isNavigation(sentence))
      return { sentenceId, line, text, finding: null, evidence: [], flags: [] };
    const allowed = { ...sources, leaveOut: [...sources.leaveOut, ...leaveOut] };
    const question = {
      asked: [statement, citations, edited, leaveOut],
      documentIds: await Promise.all(citations.map(documentOf)),
      searches: !citations.length || Boolean(edited),
    };
    const { changes, judged } = await once(question, async () => {
      const cited = await Promise.all(citations.map((citation) => lookUp(citation, statement)));
      const changes = cited.flatMap(({ change }) =>
        change && !edited ? [{ kind: "stale" as const, reason: change }] : [],
      );
      const judged = cited.length
        ? await judgeByCitations(statement, { cited, edited }, allowed, check)
        : await judgeBySearch(statement, allowed, check);
      return { changes, judged };
    });
    const rival = openRival(judged?.rivalries);
    const finding = judged && { ...judged.judgement, others: rival ? [asConflict(rival)] : [] };
    const flags = [...changes, ...(finding ? flagsOf(finding) : [])].map((flag) =>
      ranked(flag, (judged?.likeness ?? 1) * gravityOf(finding)),
    );
    return { sentenceId, line, text, finding, evidence: judged?.evidence ?? [], rival, flags };
  }

  const all = page.sections.flatMap((section) =>
    section.blocks
      .flatMap(({ kind, sentences }) => (kind === "code" ? sentences.filter(isPublished) : sentences))
      .map((sentence) => ({ sentence, section })),
  );
  let verified: VerifiedSentence[] = [];
  let done = 0;
  for await (const sentence of inFlight(all, (next) => verify(next.sentence))) {
    verified.push(sentence);
    const { section } = all[done++] as (typeof all)[number];
    // A heading is judged by the evidence of its whole section.
    if (section === all[done]?.section) continue;
    const first = verified.find(({ finding }) => finding);
    const fault = await headingFault(
      section.heading,
      verified.flatMap(({ evidence }) => evidence),
      check,
    );
    if (first?.finding && fault) {
      first.finding.heading = fault;
      first.flags.push(ranked({ kind: "heading", reason: fault }));
    }
    yield* verified;
    verified = [];
  }
}
