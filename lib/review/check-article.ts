import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { loadArticle } from "#db/articles/articles";
import { saveFinding } from "#db/articles/findings";
import { type CheckOptions, claimChecker, type Judgement, QUOTED } from "#lib/checking/check-claims";
import { isQuoted, sameWording } from "#lib/checking/quoted";
import type { Claim } from "#lib/checking/rules";
import { evidenceOf } from "#lib/domain/article/article";
import { claimsOf, type PlacedSentence } from "#lib/domain/article/body";
import { commonNames, lostScope, settingsOf } from "#lib/domain/checking/scope";
import { VERDICTS } from "#lib/domain/checking/verdict";
import { wholeQuote } from "#lib/domain/review/stale";
import type { EventOf } from "#lib/domain/run/events";
import { type Evidence, scopeOf, unitsOf } from "#lib/domain/run/research";
import { otherPassagesFinder } from "./other-passages";

type Doubt = EventOf<"section.judged">["doubts"][number];

const UNCITED: Judgement = {
  verdict: "uncited",
  score: 0,
  reason: "It cites no source. Cite a fact for it, or take it out.",
};

/** Whether a sentence is its fact's own words. */
export function quotes(text: string, evidence: Evidence): boolean {
  const values = unitsOf(evidence).map(({ cells = [] }) =>
    cells.map(({ start, end }) => evidence.passage.text.slice(start, end)).join(" | "),
  );
  // An article's table may have an empty cell where the source's row has none.
  const filled = text.split(" | ").filter((cell) => cell.trim());
  return isQuoted(text, wholeQuote(evidence)) || values.some((row) => row && sameWording(row, filled.join(" | ")));
}

export function claimOf({ sentence, block }: PlacedSentence, cited: Evidence[], setting: string): Claim {
  const cells = sentence.cells?.map(({ start, end }, column) =>
    [block.columns?.[column], sentence.text.slice(start, end)].filter(Boolean).join(": "),
  );
  const links = cited.flatMap(({ passage }) => [passage.document.url, ...passage.spans.map(({ href }) => href)]);
  return {
    claim: cells?.join(" | ") ?? sentence.text,
    evidence: [...new Set(cited.map(wholeQuote))].join("\n"),
    scope: [...new Set(cited.flatMap(scopeOf))].join("\n"),
    links: links.filter(Boolean).join("\n"),
    setting,
  };
}

/** The language model can only make a verdict worse. */
function withDoubt(judgement: Judgement, doubt: Doubt | undefined): Judgement {
  if (!doubt || VERDICTS.indexOf(doubt.verdict) >= VERDICTS.indexOf(judgement.verdict)) return judgement;
  const reason = `The language model doubts it: ${doubt.reason}`;
  return { verdict: doubt.verdict, score: Math.min(judgement.score, 0.25), reason };
}

/**
 * Stores a finding for each sentence of the latest revision, one by one as they are made. A verdict is made once,
 * unless it reads `unchecked`. Scope and other passages are looked at anew, since headings and the library change.
 */
export async function checkArticle(
  articleId: string,
  { doubts = [], ...options }: CheckOptions & { doubts?: Doubt[] } = {},
): Promise<void> {
  const article = await loadArticle(articleId);
  const evidence = evidenceOf(article.research);
  const settings = settingsOf(article);
  const common = commonNames(article.research.passages);
  const check = claimChecker(options);
  const findOthers = otherPassagesFinder(article.brief, [...evidence.values()]);

  const claims = claimsOf(article.sections);
  for (const [index, placed] of claims.entries()) {
    options.onNote?.(`Checking sentence ${index + 1} of ${claims.length}`);
    // Lets the worker keep its lease and hear a cancellation during a long article.
    await setImmediate();
    options.signal?.throwIfAborted();
    const { sentence } = placed;
    const cited = sentence.factIds.flatMap((factId) => evidence.get(factId) ?? []);
    const setting = settings.get(sentence.id) ?? "";
    const known = article.findings[sentence.id];

    let judgement = known?.verdict === "unchecked" ? undefined : (known as Judgement | undefined);
    if (cited.length === 0) judgement ??= UNCITED;
    if (cited.some((one) => quotes(sentence.text, one))) judgement ??= QUOTED;
    judgement ??= await check(claimOf(placed, cited, setting));

    const doubt = doubts.find(({ sentenceId }) => sentenceId === sentence.id);
    const finding = {
      ...withDoubt(judgement, doubt),
      lostScope: lostScope(sentence, setting, cited, common),
      others: await findOthers(cited),
    };
    if (!isDeepStrictEqual(finding, known)) await saveFinding(articleId, sentence.id, finding);
  }
}
