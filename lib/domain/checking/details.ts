import { type Figure, figuresIn, isYear, sameFigure, sameKind } from "./figures";

const ADDRESS =
  /\b(?:https?:\/\/|www\.)[!#-&(-;=?-~]+|(?<![\w.+-])[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+|(?<![\w.-])(?:[a-z\d-]+\.)+(?:com|org|net|io|gov|edu)\b(?:\/[!#-&(-;=?-~]*)?/gi;

/** Something that a sentence states and its evidence does not. `instead` is what the evidence has in its place. */
export type MissingDetail = { kind: "figure" | "address"; text: string; instead: string[] };

const bareAddress = (address: string): string =>
  address
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?/, "")
    .replace(/[/.,;:!?)\]]+$/, "");

const addressesIn = (text: string): string[] =>
  [...text.matchAll(ADDRESS)].map(([address]) => address.replace(/[.,;:!?)\]]+$/, ""));

/** The text with its addresses blanked, since their digits are no figures. */
export const withoutAddresses = (text: string): string => text.replace(ADDRESS, (found) => " ".repeat(found.length));

export const wordAfter = (text: string, { end }: Figure): string =>
  /^[\s-]?(\p{L}+?)s?(?!\p{L})/u.exec(text.slice(end, end + 40))?.[1]?.toLowerCase() ?? "";

const wordBefore = (text: string, { start }: Figure): string =>
  /(\p{L}+)[\s:=#-]*$/u.exec(text.slice(Math.max(0, start - 40), start))?.[1]?.toLowerCase() ?? "";

function missingFigures(text: string, evidence: string): MissingDetail[] {
  const stated = figuresIn(withoutAddresses(text)).filter(({ certainty }) => certainty !== "hint");
  if (stated.length === 0) return [];
  const offered = figuresIn(withoutAddresses(evidence));
  return stated.flatMap((figure) => {
    if (offered.some((source) => sameFigure(figure, source))) return [];
    const kindred = offered.filter((source) => source.certainty !== "hint" && sameKind(figure, source));
    const [sameNoun = [], sameName = []] = [wordAfter, wordBefore].map((word) =>
      kindred.filter((source) => word(text, figure) && word(evidence, source) === word(text, figure)),
    );
    // A bare number stands in another's place if it counts the same thing, as in "3 seats", or has its name: "port 80".
    const isBare = !figure.measure && !isYear(figure);
    const rivals = isBare ? (sameNoun.length ? sameNoun : sameName) : kindred;
    // "Three plans" may count what the source lists, so it is wrong only where the source counts otherwise.
    if (figure.certainty === "count" && (figure.measure ? kindred : sameNoun).length === 0) return [];
    const otherUnit = offered.filter(({ values, certainty }) => certainty === "sure" && values[0] === figure.values[0]);
    const instead = [...new Set((otherUnit.length ? otherUnit : rivals).map((source) => source.text))];
    return [{ kind: "figure" as const, text: figure.text, instead }];
  });
}

function missingAddresses(text: string, evidence: string): MissingDetail[] {
  const stated = addressesIn(text);
  const offered = stated.length ? addressesIn(evidence) : [];
  // A site may be named for a page or a mailbox on it, but a page never for its site.
  const bearsOut = (ours: string, theirs: string) =>
    theirs === ours || (!/[/@]/.test(ours) && `.${theirs.replace(/^[^/]*@|[/?#].*$/g, "")}`.endsWith(`.${ours}`));
  // "Booking.com" is a company. A bare domain is an address only in small letters, and where the source gives another.
  const isName = (address: string) => !/[/@]|^www\./.test(address) && (/^\p{Lu}/u.test(address) || !offered.length);
  return stated
    .filter((address) => !isName(address))
    .filter((address) => !offered.some((source) => bearsOut(bareAddress(address), bareAddress(source))))
    .map((address) => ({
      kind: "address",
      text: address,
      instead: [...new Set(offered.filter((source) => source.includes("@") === address.includes("@")))],
    }));
}

/** The figures, dates and addresses of a text that its evidence lacks, in whatever language and format either is. */
export function findMissingDetails(text: string, evidence: string): MissingDetail[] {
  return [...missingFigures(text, evidence), ...missingAddresses(text, evidence)];
}

export function describeMissing({ text, instead }: MissingDetail): string {
  if (instead.length === 0) return `It says “${text}”, which is not in the source.`;
  const shown = instead.slice(0, 3).map((other) => `“${other}”`);
  return `It says “${text}”, but the source says ${new Intl.ListFormat("en").format(shown)}.`;
}

/** Why a sentence must be held back, showing both figures, or null if every detail is in its evidence. */
export function missingDetails(text: string, evidenceText: string): string | null {
  const missing = findMissingDetails(text, evidenceText).slice(0, 3);
  return missing.length ? [...new Set(missing.map(describeMissing))].join(" ") : null;
}
