export type JoinLines = (before: string, after: string) => string;

// "pre- and post-": the hyphen stands for a shared ending.
const CONJUNCTION = /^(?:and|or|und|oder|bzw|sowie|en|of|och|og)$/;

// These keep their hyphen in English, so a line that breaks there divides no word.
const COMPOUND = /^(?:non|self|well|half|cross)-|-(?:based|related|specific|free|only|owned|level|term|day|year)$/;

/** Whether most long lines end at the same few places. Programs that divide words nearly always set text so. */
export function isJustified(lines: { left: number; right: number; size: number }[]): boolean {
  const long = lines.filter(({ left, right, size }) => right - left > size * 12);
  const flush = [...Map.groupBy(long, ({ right }) => Math.round(right / 2)).values()].filter(
    ({ length }) => length > 2,
  );
  const [first = 0, second = 0, third = 0] = flush.map(({ length }) => length).sort((a, b) => b - a);
  return first + second + third > long.length * 0.5;
}

/** Joins a line to the next. The document's other words tell a divided word from a hyphenated one. */
export function lineJoiner(texts: string[], justified = false): JoinLines {
  const known = new Set<string>();
  for (const text of texts) {
    // A line's first and last word may be halves.
    const whole = text.toLowerCase().replace(/^\p{L}+|\p{L}+[-‐\u00ad]$/gu, "");
    for (const [word] of whole.matchAll(/\p{L}+(?:-\p{L}+)*/gu)) known.add(word);
  }
  const breaks = texts.flatMap((text, index) => {
    const head = /(\p{L}+)[-‐]$/u.exec(text.slice(-40))?.[1];
    return head ? [(head + /^\p{L}*/u.exec(texts[index + 1] ?? "")?.[0]).toLowerCase()] : [];
  });
  // Most word processors divide no words, and end a line only at a hyphen that was typed.
  const divides =
    breaks.some((word) => known.has(word)) || breaks.length > Math.max(justified ? 1 : 6, texts.length * 0.04);
  return (before, after) => {
    if (before.endsWith("\u00ad")) return before.slice(0, -1) + after;
    const end = before.slice(-40);
    if (!/\S[-‐]$/.test(end)) return `${before}${/\S[–—]$|https?:\S*\/$/.test(end) ? "" : "\n"}${after}`;
    const [head, tail] = [/(\p{L}+).$/u.exec(end)?.[1]?.toLowerCase(), /^\p{Ll}+/u.exec(after)?.[0]];
    if (!head || !tail) return before + after;
    if (known.has(head + tail)) return before.slice(0, -1) + after;
    if (CONJUNCTION.test(tail) && after.charAt(tail.length) === " ") return `${before} ${after}`;
    const compound =
      known.has(`${head}-${tail}`) ||
      COMPOUND.test(`${head}-${tail}`) ||
      /-\p{L}+.$/u.test(end) ||
      (head.length > 3 && tail.length > 2 && known.has(head) && known.has(tail));
    return compound || !divides ? before + after : before.slice(0, -1) + after;
  };
}
