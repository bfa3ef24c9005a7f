import type { ReactNode } from "react";
import {
  type Block,
  citationNumbers,
  directionOfSections,
  type Section,
  type Sentence,
} from "#lib/domain/article/body";
import { citationsShown, introducersOf } from "#lib/domain/article/code-citations";
import { type Branch, blockTree } from "#lib/domain/prose/block-tree";
import { gapAfter } from "#lib/domain/prose/gap";
import { cellsOf, columnsOf } from "#lib/domain/prose/rows";
import { directionOf } from "#lib/domain/text/language";
import { citationClass } from "./citation";
import { sectionAnchors } from "./contents";
import { inOrder, Rich } from "./rich-text";

type Props = {
  sections: Section[];
  /** Replaces the plain number. `<Citation>` is one that links to the references. */
  citation?: (factId: string, number: number, sentence: Sentence) => ReactNode;
  /** Wraps the words of each sentence. For a table row it is called for each cell, with the cell's index. */
  sentence?: (sentence: Sentence, words: ReactNode, cell: number) => ReactNode;
  /** Smaller, and with headings a level lower and without anchors: for a draft or a preview inside another page. */
  compact?: boolean;
  lang?: string;
};

type Writers = {
  words: (sentence: Sentence, words: ReactNode, cell: number) => ReactNode;
  citations: (sentence: Sentence) => ReactNode;
};

const labelOf = ({ label }: Block) => label && <strong className="font-semibold">{label}: </strong>;

function runningText(block: Block, write: Writers): ReactNode {
  const sentences = block.sentences.flatMap((sentence, index) => [
    write.words(sentence, <Rich value={sentence} />, 0),
    write.citations(sentence),
    index < block.sentences.length - 1 && gapAfter(sentence),
  ]);
  return inOrder([labelOf(block), ...sentences]);
}

function table(block: Block, write: Writers): ReactNode {
  const rows = block.sentences.map((row) => {
    const cells = cellsOf(row).map((cell, index, all) => (
      <td key={row.cells?.[index]?.start ?? 0}>
        {write.words(row, <Rich value={cell} />, index)}
        {index === all.length - 1 && write.citations(row)}
      </td>
    ));
    return (
      <tr key={row.id} className="break-inside-avoid border-t">
        {cells}
      </tr>
    );
  });
  const header = columnsOf(block).map((name): ReactNode => (name ? <th scope="col">{name}</th> : <td />));
  return (
    <div className="relative overflow-x-auto rounded-lg border bg-card print:overflow-visible">
      <table className="w-full font-sans text-sm leading-normal [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2 [&_:is(td,th)]:text-start [&_td]:align-top [&_th]:font-semibold">
        {block.columns && (
          <thead>
            <tr>{inOrder(header)}</tr>
          </thead>
        )}
        <tbody className="[&:first-child>tr:first-child]:border-0">{rows}</tbody>
      </table>
    </div>
  );
}

function code({ sentences }: Block, write: Writers): ReactNode {
  return sentences.map((sentence) => (
    <div key={sentence.id} className="flex items-end gap-2 rounded-lg bg-wash px-3.5 py-2.5">
      <pre dir="ltr" className="min-w-0 flex-1 whitespace-pre-wrap text-[0.8125rem] leading-relaxed">
        <code>{write.words(sentence, sentence.text, 0)}</code>
      </pre>
      {write.citations(sentence)}
    </div>
  ));
}

function blockNode(block: Block, write: Writers): ReactNode {
  const content =
    block.kind === "row" || block.kind === "code" ? (
      <>
        {block.label && <p className="break-after-avoid">{labelOf(block)}</p>}
        {block.kind === "row" ? table(block, write) : code(block, write)}
      </>
    ) : (
      <p>{runningText(block, write)}</p>
    );
  return block.quotation ? (
    <blockquote className="space-y-2 border-edge/50 border-s-2 ps-4">{content}</blockquote>
  ) : (
    content
  );
}

function branchNode(branch: Branch, write: Writers): ReactNode {
  if (!branch.list) return blockNode(branch.block, write);
  const List = branch.list === "step" ? "ol" : "ul";
  return (
    <List
      start={branch.start}
      className={`space-y-1.5 ps-7 marker:text-muted ${List === "ol" ? "list-decimal" : "list-disc"}`}
    >
      {branch.items.map(({ block, nested }) => (
        <li key={block.sentences[0]?.id} className="space-y-1.5 ps-1">
          {inOrder([blockNode(block, write), ...nested.map((inner) => branchNode(inner, write))])}
        </li>
      ))}
    </List>
  );
}

const HEADINGS = {
  full: [
    { Tag: "h2", look: "pt-5 text-2xl print:text-[15pt]" },
    { Tag: "h3", look: "pt-2 text-xl print:text-[12.5pt]" },
  ],
  compact: [
    { Tag: "h3", look: "pt-2 text-lg first:pt-0" },
    { Tag: "h4", look: "pt-1" },
  ],
} as const;

/** An article's sections, without its title. It has no state, so it renders on the server and in the browser alike. */
export function ArticleBody({ sections, citation, sentence, compact, lang }: Props): ReactNode {
  const numbers = citationNumbers(sections);
  const introducers = introducersOf(sections);
  const anchors = sectionAnchors(sections);
  const cite = citation ?? ((_, number) => <span className={citationClass()}>{number}</span>);
  const write: Writers = {
    words: (claim, words, cell) => (sentence && !claim.leadIn ? sentence(claim, words, cell) : words),
    citations: (claim) =>
      inOrder(
        [...citationsShown(claim, introducers)].map(([factId, by]) => cite(factId, numbers.get(factId) ?? 0, by)),
      ),
  };
  const nodes = sections.flatMap(({ heading, level, blocks }, index) => {
    const { Tag, look } = HEADINGS[compact ? "compact" : "full"][level <= 2 ? 0 : 1];
    const title = heading && (
      <Tag id={compact ? undefined : anchors[index]} className={`break-after-avoid font-semibold leading-snug ${look}`}>
        {heading}
      </Tag>
    );
    return [title, ...blockTree(blocks).map((branch) => branchNode(branch, write))];
  });
  const size = compact ? "space-y-2 text-base leading-relaxed" : "space-y-3.5 text-lg leading-[1.7] print:text-[11pt]";
  return (
    <div dir={directionOfSections(sections)} lang={lang} className={`font-serif ${size} print:leading-normal`}>
      {inOrder(nodes)}
    </div>
  );
}

export function ArticleTitle({ children }: { children: string }): ReactNode {
  return (
    <h1
      dir={directionOf(children)}
      className="font-semibold font-serif text-[1.75rem] leading-tight sm:text-4xl print:text-[22pt]"
    >
      {children}
    </h1>
  );
}
