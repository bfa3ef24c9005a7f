import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { Select } from "#components/ui/field";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import type { Outcome } from "#lib/domain/problem";
import { type Evidence, type Offer, scopeOf } from "#lib/domain/run/research";
import { plural } from "#lib/domain/text/plural";

type Props = { article: Article; offers: Offer[]; add?: (factId: string, form: FormData) => Promise<Outcome> };

/** The section that already cites the same part of the same document, or else the same document, or else the last. */
function likeliestSection({ sections, research }: Article, { passage }: Evidence): number {
  const evidence = evidenceOf(research);
  const nearness = sections.map((section) => {
    const cited = claimsOf([section]).flatMap(({ sentence }) =>
      sentence.factIds.flatMap((id) => evidence.get(id)?.passage ?? []),
    );
    const same = cited.filter(({ document }) => section.heading && document.origin === passage.document.origin);
    return same.length + 10 * same.filter(({ headings }) => headings.at(-1) === passage.headings.at(-1)).length;
  });
  return nearness.lastIndexOf(Math.max(...nearness));
}

export function NewFacts({ article, offers, add }: Props): ReactNode {
  if (offers.length === 0) return null;
  return (
    <Card title={`${plural(offers.length, "new fact")}, not in the article`}>
      <ul className="divide-y">
        {offers.map(({ question, evidence: [first, ...rest] }) =>
          first ? (
            <li key={first.fact.id} className="flex flex-wrap items-center gap-x-6 gap-y-2 py-3 first:pt-0 last:pb-0">
              <div className="min-w-0 flex-1 basis-80 wrap-anywhere">
                <blockquote dir="auto" className="whitespace-pre-line font-serif text-base">
                  {[first, ...rest].map(({ fact }) => fact.quote).join("\n")}
                </blockquote>
                <p className="mt-1 text-muted text-xs">
                  <Link href={quoteHref(first.passage.document.id, first.fact)} prefetch={false} className="link">
                    <bdi>{scopeOf(first).join(" › ")}</bdi>
                  </Link>
                  , in answer to “<bdi>{question.text}</bdi>”
                </p>
              </div>
              {add && (
                <ActionForm
                  action={add.bind(null, first.fact.id)}
                  className="flex min-w-0 flex-wrap items-center gap-2"
                >
                  <Select
                    label="Section"
                    hideLabel
                    name="section"
                    className="w-52"
                    defaultValue={likeliestSection(article, first)}
                  >
                    {[...article.sections.entries()].map(([place, { heading }]) => (
                      <option key={place} value={place}>
                        {heading ?? "Lead"}
                      </option>
                    ))}
                  </Select>
                  <SubmitButton variant="secondary">Add</SubmitButton>
                </ActionForm>
              )}
            </li>
          ) : null,
        )}
      </ul>
    </Card>
  );
}
