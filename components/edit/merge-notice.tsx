"use client";

import { type ReactNode, useState } from "react";
import { inOrder } from "#components/article/rich-text";
import { Button } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Dialog } from "#components/ui/dialog";
import { Checkbox, Select } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { markerNumbers } from "#lib/domain/editing/citable";
import type { Base, Draft } from "#lib/domain/editing/draft";
import { mergeDrafts, mergedDraft, type Side } from "#lib/domain/editing/merge";
import { plural } from "#lib/domain/text/plural";
import { Changes, MarkedText } from "./changes";

type Props = { base: Base; draft: Draft; latest: Base & { author: string }; onMerge(draft: Draft): void };

function MergeForm({ base, draft, latest, onMerge }: Props): ReactNode {
  const merge = mergeDrafts(base, draft, latest);
  const [sides, setSides] = useState<Side[]>(merge.clashes.map(() => "both"));
  const [theirTitle, setTheirTitle] = useState(false);
  const numbers = markerNumbers(draft.markdown + latest.markdown);
  const version = (label: string, lines: string[]) => (
    <div className="min-w-0">
      <Eyebrow>{label}</Eyebrow>
      <p dir="auto" className="whitespace-pre-wrap font-serif text-base">
        <MarkedText text={lines.join("\n") || "(removed)"} numbers={numbers} />
      </p>
    </div>
  );
  const clashes = merge.clashes.map(({ mine, theirs }, index): ReactNode => {
    const choose = (side: string) => setSides(sides.with(index, side as Side));
    return (
      <div key={mine.join()} className="grid gap-3 rounded-lg border p-3 sm:grid-cols-2">
        {version("Yours", mine)}
        {version(`Revision ${latest.number}`, theirs)}
        <Select
          label={`Keep, in place ${index + 1}`}
          value={sides[index]}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="both">Both, yours first</option>
          <option value="mine">Yours</option>
          <option value="theirs">Theirs</option>
        </Select>
      </div>
    );
  });
  const title = (theirTitle && merge.theirTitle) || merge.title;

  return (
    <div className="space-y-4">
      <Changes before={base.markdown} after={latest.markdown} />
      {latest.title !== base.title && <p>The title became “{latest.title}”.</p>}
      <Notice tone={clashes.length ? "warn" : "good"}>
        {clashes.length
          ? `You both changed ${plural(clashes.length, "place")}. Choose what stays.`
          : "These changes do not touch your text. Both are kept."}
      </Notice>
      {inOrder(clashes)}
      {merge.theirTitle && (
        <Checkbox
          label={`Use that title instead of yours, “${merge.title}”`}
          checked={theirTitle}
          onChange={({ target }) => setTheirTitle(target.checked)}
        />
      )}
      <Button variant="primary" onClick={() => onMerge({ ...mergedDraft(merge, sides), title })}>
        Merge into my draft
      </Button>
    </div>
  );
}

/** The way forward when someone else has saved first. */
export function MergeNotice(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const { author, number } = props.latest;
  return (
    <>
      <Notice
        tone="warn"
        role="alert"
        title={`${author} saved revision ${number} while you were editing`}
        actions={<Button onClick={() => setOpen(true)}>Review and merge</Button>}
      >
        Nothing is overwritten. Merge those changes into your draft, then save.
      </Notice>
      <Dialog wide open={open} onClose={() => setOpen(false)} title={`Changes up to revision ${number}`}>
        <MergeForm key={number} {...props} />
      </Dialog>
    </>
  );
}
