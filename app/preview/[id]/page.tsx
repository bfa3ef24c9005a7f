import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { articleOrNotFound } from "#app/articles/[id]/find-article";
import { PublicPage } from "#components/share/public-page";
import { previewShare } from "#lib/sharing/open-share";

export const metadata: Metadata = { title: "Preview of a public link" };

type Props = {
  params: Promise<{ id: string }>;
  searchParams: Promise<Partial<Record<"revision" | "quotes" | "research", string>>>;
};

export default async function PreviewPage({ params, searchParams }: Props): Promise<ReactNode> {
  await requireAccess("write");
  const { revision, quotes, research } = await searchParams;
  const article = await articleOrNotFound((await params).id, revision);
  const { page } = await previewShare(article, { showQuotes: quotes === "true", showResearch: research === "true" });
  return (
    <>
      <header className="bg-accent-soft px-4 py-2 text-center text-accent print:hidden">
        A preview, for members only. Make the link on the Share tab.
      </header>
      <PublicPage article={page} />
    </>
  );
}
