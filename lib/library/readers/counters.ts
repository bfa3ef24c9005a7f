export type CounterStyle = "1" | "01" | "a" | "A" | "i" | "I";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(number: number): string {
  const [letters = "", value = 0] = ROMAN.find(([, value]) => value <= number) ?? [];
  return value ? letters + roman(number - value) : "";
}

/** A list's counter as it is shown. After "z" comes "aa", then "bb", as in Word. */
export function counterText(number: number, style: CounterStyle): string {
  if (style.endsWith("1") || number < 1 || number > 3999) return String(number).padStart(style.length, "0");
  const letter = String.fromCharCode(97 + ((number - 1) % 26));
  const text = /i/i.test(style) ? roman(number) : letter.repeat(Math.ceil(number / 26));
  return style === style.toUpperCase() ? text.toUpperCase() : text;
}

/** The style behind a name from Word, PowerPoint or CSS, such as "lowerLetter", "romanUcPeriod" or "upper-alpha". */
export function counterStyleOf(name: string): CounterStyle {
  const upper = /upper|Uc/.test(name);
  if (/roman/i.test(name)) return upper ? "I" : "i";
  if (/letter|alpha|latin/i.test(name)) return upper ? "A" : "a";
  return /zero/i.test(name) ? "01" : "1";
}

/** The box of a task, if a list's bullet is one. Word gives a letter of Wingdings as a private character. */
export function boxOf(bullet: string, font = ""): string | undefined {
  const sign =
    /^wingdings$/i.test(font) && bullet < "\u0100" ? String.fromCharCode(0xf000 + bullet.charCodeAt(0)) : bullet;
  if (/^[☐\uf0a8\uf06f]$/.test(sign)) return "☐";
  return /^[☑☒\uf0fe\uf0fd]$/.test(sign) ? "☑" : undefined;
}
