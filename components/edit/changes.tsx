import { Fragment, type ReactNode } from "react";
import { citationClass } from "#components/article/citation";
import { inOrder } from "#components/article/rich-text";
import { Eyebrow } from "#components/ui/card";
import { type ChangedText, changedLines } from "#lib/domain/editing/changes";
import { markerNumbers, WRITTEN_MARKER } from "#lib/domain/editing/citable";
import { JOINER, marker } from "#lib/domain/prose/syntax";

/** The editor's Markdown, with a number for each citation. */
export function MarkedText({ text, numbers }: { text: string; numbers: Map<string, number> }): ReactNode {
  const pieces = text.replaceAll(JOINER, "").split(WRITTEN_MARKER);
  const chip = (factId: string) => <span className={citationClass()}>{numbers.get(factId)}</span>;
  return inOrder(pieces.map((piece, index) => (index % 2 ? chip(piece) : piece)));
}

function marked({ change, text }: ChangedText, numbers: Map<string, number>): ReactNode {
  const words = <MarkedText text={text} numbers={numbers} />;
  if (change === "added") return <ins className="bg-good-soft text-good underline-offset-2">{words}</ins>;
  return change === "removed" ? <del className="bg-bad-soft text-bad">{words}</del> : words;
}

/** `numbered` holds the whole article's citations, when the texts are only a part of it. */
type Props = { before: string; after: string; numbered?: Map<string, number> };

/** Citations are numbered as in `after`. One that only `before` has gets a number past those. */
export function Changes({ before, after, numbered }: Props): ReactNode {
  const lines = changedLines(before, after);
  if (lines.length === 0) return <p className="text-muted">The text is the same.</p>;
  const numbers = markerNumbers([...(numbered?.keys() ?? [])].map(marker).join("") + after + before);
  const shown = lines.map(({ heading, pieces }, index) => (
    <Fragment key={heading}>
      {heading !== lines[index - 1]?.heading && <Eyebrow className="pt-2 first:pt-0">{heading ?? "Lead"}</Eyebrow>}
      <p dir="auto" className="whitespace-pre-wrap">
        {inOrder(pieces.map((piece) => marked(piece, numbers)))}
      </p>
    </Fragment>
  ));
  return <div className="space-y-2 font-serif text-base leading-relaxed">{inOrder(shown)}</div>;
}
