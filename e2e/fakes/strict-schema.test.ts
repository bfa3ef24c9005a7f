import { expect, it } from "vitest";
import { z } from "zod";
import { strictSchemaFault } from "./strict-schema";

const faultOf = (schema: z.ZodType) => strictSchemaFault({ name: "reply", schema: z.toJSONSchema(schema) });

it("accepts nullable fields and nested lists", () => {
  expect(faultOf(z.object({ a: z.string().nullable(), b: z.array(z.object({ c: z.enum(["x"]) })) }))).toBeNull();
});

it.each<[string, z.ZodType]>([
  ["root", z.array(z.string())],
  ["required", z.object({ list: z.array(z.object({ a: z.string().optional() })) })],
  ["additionalProperties", z.looseObject({ a: z.string() })],
  ["prefixItems", z.object({ a: z.tuple([z.string()]) })],
  ["too large", z.object({ a: z.enum(Array.from({ length: 1001 }, (_, index) => `F${index}`)) })],
])("refuses what OpenAI would: %s", (cause, schema) => {
  expect(faultOf(schema)).toContain(cause);
});
