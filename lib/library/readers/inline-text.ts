import type { RichText, Span } from "#lib/domain/text/rich-text";
import { type Script, scriptText } from "./formula";

const UNSPACED = "\\u2e80-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\uff00-\\uffef";
const ENDS_UNSPACED = new RegExp(`[${UNSPACED}]$`);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const INNER_BREAK = new RegExp(`(?<=[${UNSPACED}]) ?\n ?(?=[${UNSPACED}])`, "g");
// A terminal's colour codes, soft hyphens, zero-width spaces, byte order marks, control characters and the private glyphs of icon fonts.
const INVISIBLE = /\p{Cc}(?<!\s)\[[\d;]*m|[\u00ad\u200b\u2060\ufeff\ue000-\uf8ff]|(?!\s)\p{Cc}/gu;
// Ligatures, vertical punctuation, and the radicals that PDFs give for look-alike Chinese characters.
const PRINTED_FORMS = /[\ufb00-\ufb06\ufe10-\ufe18\ufe35-\ufe44\u2f00-\u2fd5]/g;

/** One line of clean text. A line break between Chinese or Japanese characters adds no space. */
export function tidy(text: string): string {
  const line = new InlineText();
  line.add(text);
  return line.take().text;
}

/** Collects running text with its spans, and collapses white space as a browser does. */
export class InlineText {
  private text = "";
  private last = "";
  private spans: Span[] = [];
  private open: Span[] = [];
  private gap: "" | " " | "\n" = "";

  add(raw: string): void {
    const spaced = raw
      .replace(INVISIBLE, "")
      .replace(PRINTED_FORMS, (form) => form.normalize("NFKC"))
      .normalize("NFC")
      .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
    const words = spaced.trim().replace(INNER_BREAK, "").replaceAll("\n", " ");
    this.addGap(spaced.charAt(0));
    if (!words) return;
    const joined = this.gap === "\n" && ENDS_UNSPACED.test(this.last) && STARTS_UNSPACED.test(words);
    if (this.text && this.gap && !joined) this.text += " ";
    for (const span of this.open) if (span.start < 0) span.start = this.text.length;
    this.text += words;
    this.last = words.slice(-1);
    this.gap = "";
    this.addGap(spaced.slice(-1));
  }

  /** Whether a task's box is all that has been written. */
  get isBareBox(): boolean {
    return this.text === "☐" || this.text === "☑";
  }

  addScript(raw: string, script: Script): void {
    this.add(scriptText(raw, script, this.gap ? " " : this.last));
  }

  private addGap(character: string): void {
    if (character === "\n" || (character === " " && !this.gap)) this.gap = character;
  }

  /** Starts a part, such as a line of a table cell, after `separator` unless punctuation already ends the last. */
  separate(separator: string): void {
    if (this.text && !/[\p{P}]/u.test(this.last.replace(/[)\]%"”]/, ""))) {
      this.gap = "";
      this.add(separator);
    }
    this.add("\n");
  }

  /** Marks whatever `write` adds. */
  mark(kind: Span["kind"], href: string | undefined, write: () => void): void {
    const span: Span = { kind, start: -1, end: -1, ...(href ? { href } : {}) };
    this.open.push(span);
    write();
    this.open.pop();
    if (span.start < 0 && kind === "image") span.start = this.text.length;
    if (span.start >= 0) this.spans.push({ ...span, end: this.text.length });
  }

  /** Hands over what was collected. A span that is still open goes on in the next text. */
  take(): RichText {
    const cut = this.open.filter(({ start }) => start >= 0).map((span) => ({ ...span, end: this.text.length }));
    const spans = [...this.spans, ...cut].sort((a, b) => a.start - b.start || b.end - a.end);
    const taken = { text: this.text, spans };
    for (const span of this.open) span.start = -1;
    this.text = this.last = this.gap = "";
    this.spans = [];
    return taken;
  }
}
