import type { z } from "zod";
import { type Brief, briefSchema } from "./brief";
import { type RunEvent, runEventSchema } from "./events";

/** Undefined if the value has another shape. Limits are for new input: what was stored under wider ones stays. */
function parseStored<Value>(schema: z.ZodType<Value>, value: unknown): Value | undefined {
  const { data, error } = schema.safeParse(value);
  return error?.issues.every(({ code }) => code === "too_big" || code === "too_small") ? (value as Value) : data;
}

function fromJson(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A field that is missing or unreadable takes its default. */
export function storedBrief(text: string): Brief {
  const stored = fromJson(text);
  const fields = Object.entries<z.ZodType>(briefSchema.shape).map(([name, field]) => [
    name,
    parseStored(field, stored[name]),
  ]);
  return {
    ...briefSchema.parse({ topic: "Untitled" }),
    ...Object.fromEntries(fields.filter(([, value]) => value !== undefined)),
  };
}

/** An unreadable event keeps its place in the list, and says so on the run's page. */
export function storedEvent(text: string): RunEvent {
  const warnings = ["A step of this run was stored in a form that this release cannot read."];
  return parseStored(runEventSchema, fromJson(text)) ?? { type: "event.unreadable", warnings };
}
