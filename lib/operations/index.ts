import { Problem } from "#lib/domain/problem";
import type { Operation } from "./operation";

/** Every export of these files is an operation, named as in `review.signOff`. A file is loaded when first needed. */
export const SUBJECTS = {
  answers: () => import("./answers"),
  articles: () => import("./articles"),
  ask: () => import("./ask"),
  disagreements: () => import("./disagreements"),
  editing: () => import("./editing"),
  exports: () => import("./exports"),
  gaps: () => import("./gaps"),
  library: () => import("./library"),
  mending: () => import("./mending"),
  review: () => import("./review"),
  runs: () => import("./runs"),
  search: () => import("./search"),
  settings: () => import("./settings"),
  sources: () => import("./sources"),
  staleness: () => import("./staleness"),
  team: () => import("./team"),
  verification: () => import("./verification"),
  verify: () => import("./verify"),
};

type Files = { [S in keyof typeof SUBJECTS]: Awaited<ReturnType<(typeof SUBJECTS)[S]>> };
type Named<Name> = Name extends `${infer S extends keyof Files}.${infer K}` ? Files[S][K & keyof Files[S]] : never;
export type OperationName = { [S in keyof Files]: `${S}.${keyof Files[S] & string}` }[keyof Files];
export type InputOf<Name> = Named<Name> extends Operation<infer Input, unknown> ? Input : never;
export type ValueOf<Name> = Named<Name> extends Operation<never, infer Value> ? Value : never;

export async function operationNamed(name: string): Promise<Operation<unknown>> {
  const [subject, key] = name.split(".");
  const file = await new Map(Object.entries(SUBJECTS)).get(subject ?? "")?.();
  const found = new Map<unknown, Operation<unknown>>(Object.entries(file ?? {})).get(key);
  if (!found?.permission) throw new Problem("not-found", "This page is from an older version. Reload it.");
  return found;
}
