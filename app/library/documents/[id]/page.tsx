import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { CitedBy, Contents, Versions } from "#components/library/document-aside";
import { DocumentFacts, VersionNotice } from "#components/library/document-facts";
import { DocumentText } from "#components/library/document-text";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Pager } from "#components/ui/layout/pager";
import { Notice } from "#components/ui/notice";
import { loadCollection } from "#db/library/collections";
import { loadDocument, outlineOf, versionsOf, warningsOf } from "#db/library/documents";
import { articlesCiting, countPassages } from "#db/library/library-overview";
import { loadPassages, passagesOfDocument } from "#db/library/passages";
import { DocumentActions } from "./document-actions";

const PER_PAGE = 120;

type Props = { params: Promise<{ id: string }>; searchParams: Promise<Record<string, string | string[] | undefined>> };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: (await loadDocument((await params).id))?.title };
}

export default async function DocumentPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const document = (await loadDocument((await params).id)) ?? notFound();
  const { id, collectionId, origin } = document;
  const query = await searchParams;
  const [collection, versions, outline, warnings, articles, total, [asked]] = await Promise.all([
    loadCollection(collectionId ?? ""),
    versionsOf(collectionId, origin),
    outlineOf(id),
    warningsOf(id),
    articlesCiting(collectionId, origin),
    countPassages(id),
    loadPassages([String(query.passage)]),
  ]);
  const quoted = asked?.document.id === id ? asked : undefined;
  const quote = quoted && {
    passageId: quoted.id,
    start: Number(query.start) || 0,
    end: Number(query.end) || quoted.text.length,
  };
  const pages = Math.ceil(total / PER_PAGE);
  const pageOf = (ordinal: number) => Math.min(Math.floor(ordinal / PER_PAGE) + 1, pages);
  const page = quoted ? pageOf(quoted.ordinal) : Math.max(1, Math.min(Math.trunc(Number(query.part)) || 1, pages));
  const passages = await passagesOfDocument(id, { from: (page - 1) * PER_PAGE, to: page * PER_PAGE });
  const partHref = (part: number) => `/library/documents/${id}?part=${part}`;
  const headings = outline
    .map((heading, index) => ({ ...heading, id: `h-${index}`, part: pageOf(heading.before) }))
    .filter(({ text }, index) => index > 0 || text !== document.title);

  return (
    <Page width="broad">
      <PageHeader
        title={document.title}
        description={<DocumentFacts document={document} collection={collection} passages={total} />}
        actions={
          collection &&
          versions[0]?.id === id && (
            <DocumentActions {...{ document, member }} collectionId={collection.id} articles={articles.length} />
          )
        }
      />
      <VersionNotice document={document} versions={versions} />
      {warnings.length > 0 && (
        <Notice tone="warn" title="Warnings from reading this file" className="mb-4">
          <ul className="list-disc break-words pl-5">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
      {(query.result === "unchanged" || query.result === "changed") && (
        <Notice tone="good" role="status" className="mb-4">
          {query.result === "changed"
            ? `Stored as version ${document.version}.`
            : "It reads the same as this version, so nothing was stored."}
        </Notice>
      )}
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_19rem]">
        <div>
          <DocumentText
            passages={passages}
            headings={headings.filter(({ part }) => part === page)}
            quote={quote}
            language={document.language}
          />
          <Pager page={page} pages={pages} href={partHref} />
        </div>
        <div className="grid gap-4 lg:sticky lg:top-4 lg:max-h-[calc(100vh-2rem)] lg:overflow-y-auto">
          <CitedBy articles={articles} current={versions.find(({ current }) => current)?.version} />
          <Versions versions={versions} shown={id} />
          <Contents
            headings={headings.map((heading) => ({
              ...heading,
              href: `${heading.part === page ? "" : partHref(heading.part)}#${heading.id}`,
            }))}
          />
        </div>
      </div>
    </Page>
  );
}
