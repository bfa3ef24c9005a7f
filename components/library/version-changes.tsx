import type { ReactNode } from "react";
import type { TextChange } from "#lib/domain/library/library";
import { inOrder } from "../article/rich-text";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";

function part({ value, added, removed }: TextChange["parts"][number]): ReactNode {
  if (added) return <ins className="bg-good-soft text-good">{value}</ins>;
  return removed ? <del className="bg-bad-soft text-bad">{value}</del> : value;
}

function change({ place, parts }: TextChange): ReactNode {
  return (
    <Card>
      {place && <p className="mb-1 text-muted text-xs">{place}</p>}
      <p dir="auto" className="whitespace-pre-wrap font-serif text-base leading-relaxed">
        {inOrder(parts.map(part))}
      </p>
    </Card>
  );
}

export function VersionChanges({ changes }: { changes: TextChange[] | null }): ReactNode {
  if (!changes)
    return <EmptyState title="Too much has changed to compare">Read the two versions themselves.</EmptyState>;
  if (changes.length === 0) {
    return <EmptyState title="The words are the same">Only the title, headings, links or layout differ.</EmptyState>;
  }
  return <div className="grid grid-cols-1 gap-3">{inOrder(changes.map(change))}</div>;
}
