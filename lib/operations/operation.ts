import { z } from "zod";
import { admit, type Member, type Permission } from "#lib/domain/accounts/access";
import { parseInput } from "#lib/domain/problem";

export type Operation<Input = never, Value = unknown> = {
  (member: Member, input: Input): Promise<Value>;
  permission: Permission;
  input: z.ZodObject;
};

/** Fields as the screens call them. An empty label leaves out a wrapper, or the only field that a person types. */
const LABELS = {
  ...Object.fromEntries(
    ["edit", "wording", "decision", "server", "tiers", "text", "note", "url"].map((key) => [key, ""]),
  ),
  name: "Name",
  cap: "Spending cap",
  fast: "Fast model",
  strong: "Strong model",
  baseUrl: "address",
  inputPrice: "input price",
  outputPrice: "output price",
  cacheReadPrice: "cache read price",
  window: "context window",
  concurrency: "calls at once",
  idleSeconds: "seconds of silence",
};

/** One thing that a user can do. Whoever calls it, the permission is checked and the input is parsed first. */
export function operation<Shape extends z.ZodRawShape, Value>(
  permission: Permission,
  shape: Shape,
  work: (input: z.output<z.ZodObject<Shape>>, member: Member) => Value | Promise<Value>,
): Operation<z.input<z.ZodObject<Shape>>, Value> {
  const input = z.object(shape);
  const call = async (member: Member, given: unknown) => {
    admit(member, permission);
    return work(parseInput(input, given, LABELS), member);
  };
  return Object.assign(call, { permission, input });
}

export const id = z.string().max(200);
export const ofArticle = { articleId: id };
/** `revision` is the one that the person was looking at. */
export const ofRevision = { articleId: id, revision: z.int().positive() };
/** As JSON, a checkbox or a query gives it. */
export const flag = z.union([z.boolean(), z.stringbool()], "Use true or false");
/** An input that only code in the same process can give. */
export const callback = <Signature>(): z.ZodOptional<z.ZodType<Signature, Signature>> =>
  z.custom<Signature>((value) => typeof value === "function").optional();
