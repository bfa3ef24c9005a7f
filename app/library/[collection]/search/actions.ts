"use server";

import { z } from "zod";
import { withAccess } from "#app/access";
import { type Outcome, parseInput } from "#lib/domain/problem";
import type { BeamTrace } from "#lib/domain/search/expander";
import { traceBeam } from "#lib/search/expansion/explain";

export async function traceBeamAction(collectionId: string, query: string): Promise<Outcome<BeamTrace>> {
  return withAccess("read", () => traceBeam(parseInput(z.string(), collectionId), parseInput(z.string(), query)));
}
