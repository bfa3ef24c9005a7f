"use server";

import { withAccess } from "#app/access";
import { type ModelTest, type Tier, type TierInput, tierSchema } from "#lib/domain/models/model-settings";
import { type Outcome, parseInput } from "#lib/domain/problem";
import { forgetModels, saveModels } from "#lib/models/chat/settings";
import { modelsOfServer, testModel } from "#lib/models/chat/test-model";

export async function listModelsAction(server: { baseUrl: string; key: string | null }): Promise<Outcome<string[]>> {
  return withAccess("admin", () => modelsOfServer(server));
}

export async function testModelAction(tiers: Record<Tier, TierInput>, tier: Tier): Promise<Outcome<ModelTest>> {
  return withAccess("admin", () => testModel(tiers, parseInput(tierSchema, tier)));
}

export async function saveModelsAction(tiers: Record<Tier, TierInput>): Promise<Outcome> {
  return withAccess("admin", () => saveModels(tiers));
}

export async function forgetModelsAction(): Promise<Outcome> {
  return withAccess("admin", () => forgetModels());
}
