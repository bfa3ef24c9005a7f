import { type Block, isListed } from "../block";
import { introduces } from "./lead-ins";

/** Blocks of one section that belong in one passage: those from `start` up to but without `end`. */
export type Group = { start: number; end: number; procedure: boolean };

const CAUTION =
  /^(?:note|warning|caution|important|danger|prerequisites?|before you (?:begin|start)|hinweis|warnung|achtung|voraussetzung(?:en)?|注意|警告|说明)\s*[:：,!]/i;
// A paragraph or code block that its author forgot to indent does not end the steps.
const LONGEST_INTERRUPTION = 4;

const isCaution = (block: Block | undefined) => Boolean(block && (block.callout || CAUTION.test(block.text)));

/** The end of the list, table or lone block that starts here, with everything nested in it. */
function endOfRun(blocks: Block[], start: number): number {
  const kind = blocks[start]?.kind;
  let end = start + 1;
  for (let block = blocks[end]; block; block = blocks[++end]) {
    const sibling = block.kind === kind && (isListed(block) || kind === "row");
    if (block.depth === 0 && (!sibling || block.opensTable || block.number === 1)) break;
  }
  return end;
}

function endOfSteps(blocks: Block[], start: number): number {
  let end = endOfRun(blocks, start);
  for (;;) {
    const ahead = blocks.slice(end, end + LONGEST_INTERRUPTION + 1);
    const resumed = ahead.findIndex((block) => block.kind === "step" && block.depth === 0);
    if (resumed < 0 || ahead[resumed]?.number === 1) return end;
    end = endOfRun(blocks, end + resumed);
  }
}

/** Cuts a section into paragraphs, lists, tables and code with their lead-ins, and whole procedures. */
export function groupsOf(blocks: Block[]): Group[] {
  const groups: Group[] = [];
  for (let at = 0; at < blocks.length; ) {
    const kind = blocks[at]?.kind;
    const procedure = kind === "step";
    const group = { start: at, end: procedure ? endOfSteps(blocks, at) : endOfRun(blocks, at), procedure };
    const absorb = (wanted: (first: Block | undefined) => boolean) => {
      const last = groups.at(-1);
      if (!last || last.procedure || !wanted(blocks[last.start])) return false;
      group.start = last.start;
      return Boolean(groups.pop());
    };
    if (procedure) {
      while (absorb(isCaution));
      absorb((first) => first === blocks[group.start - 1] && introduces(first));
      while (absorb(isCaution));
      while (isCaution(blocks[group.end]) && blocks[group.end]?.kind !== "step")
        group.end = endOfRun(blocks, group.end);
    } else if (kind !== "prose") absorb((first) => first === blocks[at - 1] && introduces(first));
    groups.push(group);
    at = group.end;
  }
  return groups;
}
