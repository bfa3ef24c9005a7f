import type { ReactNode } from "react";
import type { Passage, Unit } from "#lib/domain/library/document";
import { sliceRich } from "#lib/domain/text/rich-text";
import type { Range } from "#lib/domain/text/sentences";
import { inOrder, Rich } from "../article/rich-text";

type Props = { passage: Passage; quote?: Range };

/** A stretch of the passage, with the part that is quoted marked. */
function stretch({ passage, quote }: Props, start: number, end: number): ReactNode {
  const part = (from: number, to: number) => from < to && <Rich value={sliceRich(passage, from, to)} />;
  const [from, to] = [Math.max(quote?.start ?? end, start), Math.min(quote?.end ?? end, end)];
  if (from >= to) return part(start, end);
  return (
    <>
      {part(start, from)}
      <mark>{part(from, to)}</mark>
      {part(to, end)}
    </>
  );
}

function Row({ unit: { start, cells = [] }, ...props }: Props & { unit: Unit }): ReactNode {
  return inOrder(
    cells.flatMap((cell, index) => [
      <span key={cell.start} className="text-muted">
        {stretch(props, cells[index - 1]?.end ?? start, cell.start)}
      </span>,
      stretch(props, cell.start, cell.end),
    ]),
  );
}

function Block({ units, ...props }: Props & { units: Unit[] }): ReactNode {
  const [first] = units;
  if (!first) return null;
  const { text } = props.passage;
  const marker = text.slice(text.slice(0, first.start).lastIndexOf("\n") + 1, first.start).trim();
  const content = stretch(props, first.start, units.at(-1)?.end ?? first.end);
  const style = { marginInlineStart: `${Math.min(first.depth, 6) * 1.75}rem` };
  if (first.kind === "code") {
    return (
      <pre
        dir="ltr"
        style={style}
        className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-wash p-3 text-[0.8125rem] leading-normal"
      >
        {content}
      </pre>
    );
  }
  if (first.kind === "row") {
    return (
      <p dir="auto" style={style} className="border-b pb-2 font-sans text-sm leading-relaxed">
        <Row unit={first} {...props} />
      </p>
    );
  }
  if (first.kind === "prose") {
    return (
      <p dir="auto" style={style}>
        {marker && <span className="font-sans font-semibold text-muted text-sm">{marker} </span>}
        {content}
      </p>
    );
  }
  return (
    <p dir="auto" style={style} className="flex">
      <span className="min-w-7 shrink-0 pe-1 text-muted">{marker === "-" ? "•" : marker}</span>
      <span className="min-w-0">{content}</span>
    </p>
  );
}

/** A passage as it was read: its paragraphs, list items, rows and code. */
export function PassageText(props: Props): ReactNode {
  const blocks = Map.groupBy(props.passage.units, ({ block }) => block);
  return [...blocks].map(([number, units]) => <Block key={number} units={units} {...props} />);
}
