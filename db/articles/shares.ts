import { desc, eq } from "drizzle-orm";
import { db } from "#db/client";
import { shares } from "#db/schema/team";

export type Share = typeof shares.$inferSelect;

export async function saveShare(share: Share): Promise<void> {
  db().insert(shares).values(share).run();
}

export async function findShare(token: string): Promise<Share | undefined> {
  return db().select().from(shares).where(eq(shares.token, token)).get();
}

export async function listShares(articleId: string): Promise<Share[]> {
  return db().select().from(shares).where(eq(shares.articleId, articleId)).orderBy(desc(shares.createdAt)).all();
}

export async function deleteShare(token: string): Promise<void> {
  db().delete(shares).where(eq(shares.token, token)).run();
}
