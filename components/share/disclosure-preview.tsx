import type { ReactNode } from "react";
import { inOrder } from "#components/article/rich-text";
import { Eyebrow } from "#components/ui/card";
import { Chip } from "#components/ui/chip";
import { Disclosure } from "#components/ui/disclosure";
import { Notice } from "#components/ui/notice";
import type { Disclosed } from "#lib/domain/sharing/disclosed";
import type { PublicArticle } from "#lib/domain/sharing/public-article";
import { plural } from "#lib/domain/text/plural";

function Listed({ name, items }: { name: string; items: string[] }): ReactNode {
  if (items.length === 0) return null;
  const item = (text: string) => <li dir="auto">{text}</li>;
  return (
    <Disclosure summary={`${name} (${items.length})`} className="border-t">
      <ul className="wrap-anywhere space-y-1 text-muted text-xs">{inOrder(items.map(item))}</ul>
    </Disclosure>
  );
}

function sourceRow({ title, isPrivate, shownAs, address, quotes }: Disclosed["sources"][number]): ReactNode {
  const shown = [
    shownAs === title ? "Its title" : `Only as “${shownAs}”`,
    address,
    quotes > 0 && plural(quotes, "quote"),
  ];
  return (
    <li className="flex items-baseline gap-2">
      <Chip tone={!isPrivate ? "neutral" : quotes > 0 ? "warn" : "good"} className="w-16 shrink-0 text-center">
        {isPrivate ? "Private" : "Public"}
      </Chip>
      <p className="wrap-anywhere min-w-0">
        <bdi>{title}</bdi> <span className="text-muted text-xs">{shown.filter(Boolean).join(" · ")}</span>
      </p>
    </li>
  );
}

/** `href` leads to the whole page. `follows` is set for a link that moves on with each sign-off. */
type Props = Disclosed & { page: PublicArticle; href: string; follows: boolean };

export function DisclosurePreview({ page, sources, links, withheld, copied, named, href, follows }: Props): ReactNode {
  const questions = page.interviews.flatMap(({ persona, questions }) =>
    questions.map(({ text }) => `${persona.name}: ${text}`),
  );
  return (
    <section aria-label="What the link will show" className="rounded-lg border p-3.5">
      <Eyebrow as="h3">What the link will show</Eyebrow>
      <p className="mt-1">
        The whole text of revision {page.number}
        {page.status.signOff && ", and who signed it"}.{follows && " A later signed revision may show more."}{" "}
        <a href={href} target="_blank" className="link" rel="noopener">
          See it as a reader will
        </a>
      </p>
      {(copied > 0 || named.length > 0) && (
        <Notice tone="warn" className="mt-2">
          The article’s own text is always shown.
          {copied > 0 && ` ${plural(copied, "sentence repeats", "sentences repeat")} a private source word for word.`}
          {named.length > 0 && ` Its headings or labels name ${named.map((title) => `“${title}”`).join(", ")}.`}
        </Notice>
      )}
      <ul aria-label="Sources" className="my-3 space-y-1.5">
        {inOrder(sources.map(sourceRow))}
      </ul>
      <Listed name="Links in the text" items={links} />
      <Listed name="Private addresses taken out of the text" items={withheld} />
      <Listed name="Questions" items={questions} />
    </section>
  );
}
