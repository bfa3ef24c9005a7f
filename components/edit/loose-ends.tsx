import Link from "next/link";
import type { ReactNode } from "react";
import { inOrder } from "#components/article/rich-text";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { Notice } from "#components/ui/notice";
import { type LooseEnd, type LooseEnds, summaryOf } from "#lib/domain/article/loose-ends";

/** A longer list stays folded, so that the downloads remain in view. */
const SHOWN_OPEN = 4;

function Group({ name, advice, ends }: { name: string; advice: string; ends: LooseEnd[] }): ReactNode {
  if (ends.length === 0) return null;
  const item = ({ text, detail, path }: LooseEnd) => (
    <li dir="auto">
      <Link href={path} prefetch={false} className="link font-serif text-base">
        {text}
      </Link>
      <p className="text-muted text-xs">{detail}</p>
    </li>
  );
  return (
    <Disclosure
      open={ends.length <= SHOWN_OPEN}
      className="border-t"
      summary={<span className="font-semibold">{`${name} (${ends.length})`}</span>}
    >
      <p className="mb-2 text-muted">{advice}</p>
      <ul aria-label={name} className="space-y-2">
        {inOrder(ends.map(item))}
      </ul>
    </Disclosure>
  );
}

export function LooseEndList({ ends }: { ends: LooseEnds }): ReactNode {
  if (!summaryOf(ends)) {
    return <Notice tone="good">No flagged sentence, unresolved link or picture is waiting for a person.</Notice>;
  }
  return (
    <Card title="Still needs a person" className="pb-1">
      <Group name="Flagged sentences" advice="They are exported as they are, without a flag." ends={ends.sentences} />
      <Group
        name="Unresolved links"
        advice="They are exported as plain text. Give each an address in the editor. With a public base address on the collection, later articles get them by themselves."
        ends={ends.links}
      />
      <Group
        name="Pictures left out"
        advice="The cited passages show these. No export holds a picture, so add the ones that your readers need."
        ends={ends.pictures}
      />
      <Group
        name="Copied word for word"
        advice="They are exported as the article’s own prose. Where the words are not yours to publish, reword them, or set them as a quotation with >."
        ends={ends.copies}
      />
    </Card>
  );
}
