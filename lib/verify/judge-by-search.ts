import type { Check, Judgement } from "#lib/checking/check-claims";
import { SURE } from "#lib/checking/models";
import { claimOf } from "#lib/domain/checking/claim";
import type { SourceNames } from "#lib/domain/checking/source-names";
import type { Statement } from "#lib/domain/checking/statement";
import { isBorneOut } from "#lib/domain/checking/verdict";
import type { Evidence } from "#lib/domain/run/research";
import { hitsFor, type Match, matchesAmong, type Sources } from "./found-evidence";
import { candidatesOf, inReadingOrder, isPatchwork } from "./joined-evidence";
import { claimsNothing, isAboutThePage, isSignpost } from "./no-claim";
import { type Rivalry, rivalriesAmong } from "./rivals";

/** What a page is verified against. */
export type Library = Sources & { names: SourceNames };
/** `likeness`, from 0 to 1, is how surely the evidence speaks of the same thing as the statement. */
export type Judged = { judgement: Judgement; evidence: Evidence[]; likeness?: number; rivalries?: Rivalry[] };

/** A sentence with none of a statement's words has to be this close in meaning to be judged at all. */
const RELATED = 0.3;
/** A source that is less close in meaning than this is not worth showing. */
const SAME_SUBJECT = 0.55;
/** To a model, and to the rules, any sentence on the same subject says otherwise. It has to be this alike in words too. */
const SAME_MATTER = 0.5;
/** An entry in a list of people or products. Another entry is no denial of it. */
const ONLY_A_NAME = /^(?:\p{Lu}[\p{L}.'’-]*(?: |$)){1,4}$/u;

export const UNCOVERED: Judgement = {
  verdict: "unsupported",
  score: 0,
  reason: "No source covers it.",
  lostScope: null,
};

export const stands = (judged: Judged | null): boolean =>
  judged !== null && isBorneOut(judged.judgement.verdict) && !judged.judgement.lostScope;

/** What the closest source, which does not bear a statement out, tells about it. */
function shortfall({ text }: Statement, closest: Judged, { closeness, words }: Match): Judged {
  const likeness = (closeness + words) / 2;
  const { verdict } = closest.judgement;
  const isSameMatter = likeness >= SAME_MATTER && !ONLY_A_NAME.test(text);
  if (verdict === "unchecked" || isSameMatter) return { ...closest, likeness };
  if (closeness < SAME_SUBJECT) return { judgement: UNCOVERED, evidence: [], likeness };
  return { judgement: UNCOVERED, evidence: closest.evidence, likeness };
}

/** A statement stands if any source bears it out. If none does, the closest one says why not. */
async function judgeAmong(statement: Statement, matches: Match[], names: SourceNames, check: Check): Promise<Judged> {
  const judged: Judged[] = [];
  for (const [index, candidate] of candidatesOf(statement, matches).entries()) {
    const evidence = inReadingOrder(candidate.map((match) => match.evidence));
    const claim = { ...claimOf(statement, evidence, names), isPatchwork: isPatchwork(evidence) };
    const judgement = await check(claim, { guess: index > 0 });
    // Only a clear yes outweighs a closer source that says otherwise.
    if (judged[0]?.judgement.verdict === "contradicted" && judgement.score < SURE) continue;
    if (stands({ judgement, evidence })) return { judgement, evidence };
    judged.push({ judgement, evidence });
  }
  const [[best], [closest]] = [matches, judged];
  if (!best || !closest) return { judgement: UNCOVERED, evidence: [], likeness: 0 };
  // A guess is judged only if a model lets it pass, so what it lacks is no more than a condition or a scope.
  const nearly = judged.find(
    ({ judgement: { verdict } }, at) => isBorneOut(verdict) || (at > 0 && verdict === "partial"),
  );
  return nearly ?? shortfall(statement, closest, best);
}

/** Judges a statement by what a search finds. Null: it claims nothing. */
export async function judgeBySearch(statement: Statement, sources: Library, check: Check): Promise<Judged | null> {
  const { text } = statement;
  if (claimsNothing(text)) return null;
  const found = await matchesAmong(statement, await hitsFor(statement, sources));
  const matches = found.some(({ words, closeness }) => words > 0 || closeness >= RELATED) ? found : [];
  const judged = await judgeAmong(statement, matches, sources.names, check);
  const [best] = matches;
  // What a source denies is a claim, whatever it looks like. But two pages may each speak of themselves.
  const bothOfThemselves = isAboutThePage(text) && isAboutThePage(best?.evidence.fact.quote ?? "");
  if (judged.judgement.verdict === "contradicted" && !bothOfThemselves) return judged;
  if (isAboutThePage(text)) return null;
  // One outdated copy must not hide a source that has changed.
  if (stands(judged))
    return { ...judged, rivalries: await rivalriesAmong(text, judged.evidence, matches, sources.names) };
  return (await isSignpost(text, best?.closeness ?? 0)) ? null : judged;
}
