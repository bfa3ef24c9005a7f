import type { SourceFile } from "../block";
import { type Block, type Reading, textBlock } from "../block";
import { decode } from "./decode";
import { tidy } from "./inline-text";

const LIST_MARKER = /^(\s*)(?:[-*+•◦▪‣–]|\(?(\d{1,3})[.)])\s+(?=\S)/;
// A line that is wrapped at a hyphen, but not "pre- and post-".
const HYPHENATED = /^[\p{L}\d]-\n(?!(?:and|or|und|oder|bzw)\b)\p{L}/u;
const UNDERLINE = /^\s*([=\-~*_#])\1{2,}\s*$/;

/** Paragraphs, lists and headings of plain text, whether its lines are wrapped by hand or not. */
export function textBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const indents: number[] = [];
  let open: Block | undefined;
  const lines = text.split(/[\n\f\u2028\u2029]/);
  lines.forEach((line, index) => {
    const previous = lines[index - 1] ?? "";
    const [listed, hashes] = [LIST_MARKER.exec(line), /^(#{1,6}) +(?=\S)/.exec(line)];
    if (!line.trim() || UNDERLINE.test(line)) {
      if (line.trim() && open?.kind === "prose" && open.text === previous && previous.length < 100) {
        Object.assign(open, { kind: "heading", depth: line.includes("=") ? 1 : 2 });
      }
      open = undefined;
    } else if (hashes) {
      blocks.push(textBlock("heading", line.slice(hashes[0].length), hashes[1]?.length));
      open = undefined;
    } else if (listed && (open?.kind !== "prose" || !listed[2] || listed[2] === "1" || /[.:]\s*$/.test(previous))) {
      const indent = listed[1]?.length ?? 0;
      while ((indents.at(-1) ?? -1) >= indent) indents.pop();
      open = textBlock(listed[2] ? "step" : "item", line.slice(listed[0].length), indents.push(indent) - 1);
      if (listed[2]) open.number = Number(listed[2]);
      blocks.push(open);
    } else if (open && wraps(previous, line))
      open.text += HYPHENATED.test(`${previous.slice(-2)}\n${line.trimStart()}`) ? line.trimStart() : `\n${line}`;
    else {
      open = textBlock("prose", line);
      indents.length = 0;
      blocks.push(open);
    }
  });
  return blocks.map((block) => ({ ...block, text: tidy(block.text) })).filter((block) => block.text);
}

/** A line goes on from the one before if it starts mid-sentence, or if that one looks filled to a margin. */
function wraps(previous: string, line: string): boolean {
  if (/^\s*\p{Ll}/u.test(line)) return true;
  const width = previous.length + (previous.match(/[\u2e80-\u9fff\uff00-\uffef]/g)?.length ?? 0);
  return width >= 50 && width <= 130;
}

export async function readText(file: SourceFile): Promise<Reading[]> {
  return [{ blocks: textBlocks(decode(file)) }];
}
