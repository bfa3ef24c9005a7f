import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { loadArticle } from "#db/articles/articles";
import { saveFinding } from "#db/articles/findings";
import { CHECKER_VERSION, type CheckOptions, claimChecker, type Judgement } from "#lib/checking/check-claims";
import { headingFault } from "#lib/checking/headings";
import { evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { claimOf } from "#lib/domain/checking/claim";
import { sourceNames } from "#lib/domain/checking/source-names";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { type Finding, type OtherPassage, VERDICTS } from "#lib/domain/checking/verdict";
import { contentId } from "#lib/domain/ids";
import type { EventOf } from "#lib/domain/run/events";
import type { Evidence } from "#lib/domain/run/research";
import { inFlight } from "#lib/processes/in-flight";
import { otherPassagesFinder } from "./other-passages";

type Doubt = EventOf<"section.judged">["doubts"][number];

const UNCITED: Judgement = {
  verdict: "uncited",
  score: 0,
  reason: "It cites no source. Cite a fact for it, or take it out.",
  lostScope: null,
};

const DOUBTED = "The language model doubts it: ";

/** A doubt is raised once, so it is carried over from the sentence's last finding. */
function doubtIn(finding: Finding | undefined): Pick<Finding, "verdict" | "reason"> | undefined {
  return finding?.reason.startsWith(DOUBTED)
    ? { verdict: finding.verdict, reason: finding.reason.slice(DOUBTED.length) }
    : undefined;
}

/** A language model's doubt can only make a verdict worse. */
function withDoubt(finding: Finding, doubt: ReturnType<typeof doubtIn>): Finding {
  if (!doubt || VERDICTS.indexOf(doubt.verdict) >= VERDICTS.indexOf(finding.verdict)) return finding;
  const reason = DOUBTED + doubt.reason;
  return { ...finding, verdict: doubt.verdict, score: Math.min(finding.score, 0.25), reason };
}

/** A conflict that the paragraph itself puts before the reader needs no flag. */
function unlessShown(other: OtherPassage, paragraph: Evidence[]): OtherPassage {
  const isShown = paragraph.some(({ fact }) => fact.quote.includes(other.quote));
  return other.kind === "conflict" && isShown ? { ...other, kind: "related" } : other;
}

/**
 * Stores a finding for each sentence of the latest revision, one by one as they are made. A finding stands for as long as
 * the sentence, its evidence and the scope of both stay the same, unless it reads `unchecked`.
 */
export async function checkArticle(
  articleId: string,
  { doubts = [], ...options }: CheckOptions & { doubts?: Doubt[] } = {},
): Promise<void> {
  const article = await loadArticle(articleId);
  const evidence = evidenceOf(article.research);
  const statements = statementsOf(article);
  const names = sourceNames(article.research.passages);
  const check = claimChecker(options);
  const findOthers = otherPassagesFinder(article.brief, [...evidence.values()]);
  const citedIn = (sentences: { factIds: string[] }[]) =>
    sentences.flatMap(({ factIds }) => factIds.flatMap((factId) => evidence.get(factId) ?? []));

  const claims = claimsOf(article.sections);
  const checked = inFlight(claims.entries(), async ([index, { sentence, block, section }]) => {
    // Lets the worker keep its lease and hear a cancellation during a long article.
    await setImmediate();
    options.signal?.throwIfAborted();
    const cited = citedIn([sentence]);
    const isFirst = section !== claims[index - 1]?.section;
    const inSection = isFirst ? citedIn(section.blocks.flatMap(({ sentences }) => sentences)) : [];
    const heading = await headingFault(section.heading, inSection, check);
    const others = (await findOthers(cited)).map((other) => unlessShown(other, citedIn(block.sentences)));

    const claim = claimOf(statements.get(sentence.id) as Statement, cited, names);
    const judged = contentId(
      JSON.stringify([CHECKER_VERSION, claim, heading, others.filter(({ kind }) => kind === "conflict")]),
    );
    const known = article.findings[sentence.id];
    const stands = known?.judged === judged && known.verdict !== "unchecked";
    const judgement = stands ? known : cited.length ? await check(claim) : UNCITED;
    // A verdict from before findings said what they had judged is still better than none.
    if (judgement.verdict === "unchecked" && known && !known.judged && known.verdict !== "unchecked") return null;
    const doubt = doubts.find(({ sentenceId }) => sentenceId === sentence.id) ?? doubtIn(known);
    const finding = withDoubt({ ...judgement, ...(heading && { heading }), others, judged }, doubt);
    return isDeepStrictEqual(finding, known) ? null : finding;
  });
  let done = 0;
  const note = () => done < claims.length && options.onNote?.(`Checking sentence ${done + 1} of ${claims.length}`);
  note();
  for await (const finding of checked) {
    options.signal?.throwIfAborted();
    const id = claims[done++]?.sentence.id;
    if (id && finding) await saveFinding(articleId, id, finding);
    note();
  }
}
