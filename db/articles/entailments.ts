import { eq } from "drizzle-orm";
import { db } from "#db/client";
import { entailments } from "#db/schema/checking";

type Scores = { entails: number; contradicts: number };

export async function knownEntailment(key: Buffer): Promise<Scores | undefined> {
  const { entails, contradicts } = entailments;
  return db().select({ entails, contradicts }).from(entailments).where(eq(entailments.key, key)).get();
}

export async function saveEntailment(key: Buffer, scores: Scores): Promise<void> {
  db()
    .insert(entailments)
    .values({ key, ...scores })
    .onConflictDoNothing()
    .run();
}
