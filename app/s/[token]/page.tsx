import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { PublicPage } from "#components/share/public-page";
import { DeadEnd } from "#components/ui/layout/dead-end";
import { site } from "#lib/server/site";
import { openShare } from "#lib/sharing/open-share";

type Props = { params: Promise<{ token: string }> };

const open = cache(async (token: string) => (await openShare(token)) ?? notFound());

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { token } = await params;
  const article = await open(token);
  // The address is a secret, which a search engine would tell everyone.
  const robots = { index: false, follow: false };
  if (article === "unsigned") return { title: "Waiting for review", robots };
  const { title, description } = article;
  const { publicUrl } = site();
  return {
    title: { absolute: title },
    description,
    robots,
    openGraph: {
      type: "article",
      siteName: "Stormdesk",
      title,
      description,
      url: publicUrl && `${publicUrl}/s/${token}`,
    },
    twitter: { card: "summary", title, description },
  };
}

export default async function SharedArticlePage({ params }: Props): Promise<ReactNode> {
  const article = await open((await params).token);
  if (article !== "unsigned") return <PublicPage article={article} />;
  return (
    <DeadEnd title="This article is waiting for review">It will appear here once a reviewer has signed it.</DeadEnd>
  );
}
