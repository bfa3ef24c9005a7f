import { createElement, Fragment, type ReactNode } from "react";
import { type Piece, spanTree } from "#lib/domain/prose/span-tree";
import type { RichText } from "#lib/domain/text/rich-text";
import { safeHref, sitePath } from "#lib/domain/text/safe-href";

/** For parts of a text that never change places, and so need no keys. */
export const inOrder = (nodes: ReactNode[]): ReactNode => createElement(Fragment, null, ...nodes);

function pieceNode(piece: Piece): ReactNode {
  if (typeof piece === "string") return piece;
  const content = inOrder(piece.children.map(pieceNode));
  const path = sitePath(piece.span.href);
  const href = path ? `/library/linked?${new URLSearchParams({ path })}` : safeHref(piece.span.href);
  if (piece.span.kind === "strong") return <strong className="font-semibold">{content}</strong>;
  if (piece.span.kind === "emphasis") return <em>{content}</em>;
  if (piece.span.kind === "code") return <code className="rounded-sm bg-wash px-1 text-[0.82em]">{content}</code>;
  if (piece.span.kind === "image" || !href) return content;
  return (
    <a href={href} rel="noreferrer" className="link">
      {content}
    </a>
  );
}

/** Text with its markup. An image shows as its label, and nothing is loaded. */
export function Rich({ value }: { value: RichText }): ReactNode {
  return inOrder(spanTree(value).map(pieceNode));
}
