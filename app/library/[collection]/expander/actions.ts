"use server";

import { z } from "zod";
import { withAccess } from "#app/access";
import { cancelTraining, forgetPolicy, queueTraining } from "#db/search/expanders";
import { type Outcome, parseInput } from "#lib/domain/problem";

export async function trainAction(collectionId: string): Promise<Outcome> {
  return withAccess("write", () => queueTraining(parseInput(z.string(), collectionId)));
}

export async function stopTrainingAction(collectionId: string): Promise<Outcome> {
  return withAccess("write", () => cancelTraining(parseInput(z.string(), collectionId)));
}

export async function forgetPolicyAction(collectionId: string): Promise<Outcome> {
  return withAccess("write", () => forgetPolicy(parseInput(z.string(), collectionId)));
}
