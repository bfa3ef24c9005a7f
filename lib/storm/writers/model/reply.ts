import { z } from "zod";
import type { ChatReply, Prompt } from "#lib/domain/models/chat";
import { Problem } from "#lib/domain/problem";

// Bounds and enums steer the model but are not enforced on its reply: a list that is too long is cut and an unknown
// label is dropped, which is cheaper than asking again. OpenAI's strict mode allows 1,000 enum values in all.
export const MOST_LABELS = 400;

export function oneOf(labels: string[]): z.ZodString {
  return z.string().meta({ enum: labels.length ? labels : ["none"] });
}

/** A small model runs on inside a string until its tokens are gone, unless the grammar ends it. */
export function boundedText(most: number): z.ZodString {
  return z.string().meta({ maxLength: most });
}

export function listOf<Item extends z.ZodType>(item: Item, least: number, most: number): z.ZodArray<Item> {
  return z.array(item).meta({ ...(least > 0 && { minItems: least }), maxItems: most });
}

export function jsonSchema(schema: z.ZodObject): Prompt["schema"] {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema);
  return rest;
}

/** `[F3]`, `f3` and ` F3 ` are all F3. */
export function bareLabel(label: string): string {
  return label.replace(/[[\]\s]/g, "").toUpperCase();
}

export function unusable(reason: string): Problem {
  return new Problem("bad-reply", reason);
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}

/** Reads the JSON object in a reply, even inside a code fence or after a greeting. */
export function readJson<Value>(
  schema: z.ZodType<Value>,
  { text, cutOff }: Pick<ChatReply<Prompt>, "text" | "cutOff">,
): Value {
  if (text.trim() === "") throw unusable("It was empty.");
  const json = parsedJson(text);
  if (json === undefined)
    throw unusable(cutOff ? "It ran on until it was cut off." : "It was not a whole JSON object.");
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const fields = new Set(parsed.error.issues.map(({ path }) => `"${path.findLast((key) => typeof key === "string")}"`));
  throw unusable(`These fields were missing or of the wrong type: ${[...fields].join(", ")}.`);
}

/** The values of one field in JSON that is still arriving. */
export function stringsSoFar(json: string, field: string): string[] {
  const pattern = new RegExp(
    `"${field}"\\s*:\\s*"((?:[^"\\\\\\x00-\\x1f]|\\\\["\\\\/bfnrt]|\\\\u[0-9a-fA-F]{4})*)`,
    "g",
  );
  return [...json.matchAll(pattern)].map(([, value]) => JSON.parse(`"${value}"`));
}

/** On one line, and no longer than a stored field may be. */
export function tidy(text: string, most: number): string {
  return text.replace(/\s+/g, " ").trim().slice(0, most).toWellFormed().trim();
}

export function distinct(texts: string[], most: number): string[] {
  const tidied = texts.map((text) => tidy(text, most)).filter((text) => /[\p{L}\p{N}]/u.test(text));
  return [...Map.groupBy(tidied, (text) => text.toLowerCase()).values()].flatMap((same) => same.slice(0, 1));
}
