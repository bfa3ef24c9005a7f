import { endsInColon } from "#lib/domain/article/connectives";
import { wordCount } from "#lib/domain/text/word-count";
import { type Block, isListed } from "../block";
import { rangesOf } from "./sizes";

const FULL_STOP = /[.!?。！？।]["”’)）]*$/;
const POINTS_AHEAD =
  /\b(?:following|follows?|below|these steps|folgende\w*|folgt|suivante?s?|siguientes?)\b|以下|如下|下面|下列|次の/i;
const LABEL_WORDS = 12;

function lastSentence(block: Block): string {
  const last = rangesOf(block).at(-1);
  return block.text.slice(last?.start, last?.end);
}

/** Whether a paragraph introduces the list, table or code block after it. */
export function introduces(block: Block | undefined): boolean {
  if (block?.kind !== "prose") return false;
  if (endsInColon(block.text)) return true;
  const last = lastSentence(block);
  return POINTS_AHEAD.test(last) || (!FULL_STOP.test(last) && wordCount(last) <= LABEL_WORDS);
}

/** Whether a block carries on the list or table of an earlier one at its depth. */
function continues(block: Block, earlier: Block): boolean {
  return block.kind === earlier.kind && block.kind !== "code" && !block.opensTable && block.number !== 1;
}

/** For each block of a section, the words that introduce it. */
export function leadInsOf(blocks: Block[]): (string | null)[] {
  // The latest block at each depth.
  const open: { block: Block; leadIn: string | null; last?: string }[] = [];
  return blocks.map((block) => {
    const before = open[block.depth];
    const parent = open[block.depth - 1];
    let leadIn: string | null = null;
    if (block.kind !== "prose" && before && continues(block, before.block)) leadIn = before.leadIn;
    else if (block.kind !== "prose" && before && introduces(before.block)) leadIn = lastSentence(before.block);
    else if (parent && isListed(parent.block)) {
      parent.last ??= lastSentence(parent.block);
      leadIn = parent.last;
    }
    open.length = block.depth;
    open[block.depth] = { block, leadIn };
    return leadIn;
  });
}
