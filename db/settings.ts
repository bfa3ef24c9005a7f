import { eq } from "drizzle-orm";
import type { ZodType } from "zod";
import { db } from "./client";
import { settings } from "./schema/settings";

/** The schema's defaults fill in whatever was never saved. */
export async function readSettings<Value>(subject: string, schema: ZodType<Value>): Promise<Value> {
  return schema.parse(db().select().from(settings).where(eq(settings.subject, subject)).get()?.value ?? {});
}

export async function saveSettings(subject: string, value: object): Promise<void> {
  db()
    .insert(settings)
    .values({ subject, value })
    .onConflictDoUpdate({ target: settings.subject, set: { value } })
    .run();
}
