const paired = (from: string, to: string) => new Map([...from].map((sign, at) => [sign, to.charAt(at)]));
const RAISED = paired("0123456789+-−–(),", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾,");
const LOWERED = paired("0123456789", "₀₁₂₃₄₅₆₇₈₉");
const ORDINAL = /^(?:st|nd|rd|th|e|er|re|ème|o|a|º|ª)$/;

const written = (text: string, signs: Map<string, string>) =>
  [...text].every((sign) => signs.has(sign)) ? [...text].map((sign) => signs.get(sign)).join("") : undefined;

/** A part of a formula, in brackets unless it is one number or name. */
export const grouped = (text: string): string =>
  /^(?:[\d.]*|\p{L}+|\([^()]*\))$/u.test(text.trim()) ? text.trim() : `(${text.trim()})`;

export const fraction = (above: string, below: string): string => `${grouped(above)}/${grouped(below)}`;

export const power = (text: string): string => written(text.trim(), RAISED) ?? `^${grouped(text)}`;

export const index = (text: string): string => written(text.trim(), LOWERED) ?? `_${grouped(text)}`;

export type Script = "raised" | "lowered";

/** Raised or lowered text after the character `before`. 10 and a raised 6 must not read as 106, but H2O and 1st are fine. */
export function scriptText(text: string, script: Script, before: string): string {
  return text.replace(/\S(?:.*\S)?/s, (part) => {
    if (script === "lowered") return /\d/.test(before) && /^\d/.test(part) ? index(part) : part;
    const joins = /\d/.test(before) ? !ORDINAL.test(part) && /^[-−(]?[\p{L}\d]/u.test(part) : /^[-−]?\d/.test(part);
    return joins || /^[-−]?\d+$/.test(part) ? power(part) : part;
  });
}
