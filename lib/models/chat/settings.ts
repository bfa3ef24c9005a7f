import { z } from "zod";
import { saveSettings } from "#db/settings";
import {
  type ModelSettingsView,
  type Models,
  TIERS,
  type Tier,
  type TierInput,
  tierInputSchema,
  tierSettingsSchema,
} from "#lib/domain/models/model-settings";
import { parseInput } from "#lib/domain/problem";
import { endpointsOf, readEnvironment, readSaved, requireEndpoints, type Saved, SUBJECT } from "./endpoint";
import { verifyEndpoint } from "./verify";

const inputSchema = z.object({ fast: tierInputSchema, strong: tierInputSchema });

const withoutKeys = (tiers: Models): Models => ({
  fast: tierSettingsSchema.parse(tiers.fast),
  strong: tierSettingsSchema.parse(tiers.strong),
});

/** Null when there is none. It contacts nothing. */
export async function configuredModels(): Promise<Models | null> {
  const endpoints = endpointsOf(await readSaved());
  return endpoints && withoutKeys(endpoints);
}

/** Before a run: throws an `unavailable` problem that names the setting at fault. */
export async function verifyModels(): Promise<void> {
  const { fast, strong } = await requireEndpoints();
  await verifyEndpoint(fast);
  if (strong.baseUrl !== fast.baseUrl || strong.model !== fast.model) await verifyEndpoint(strong);
}

export async function modelSettingsView(): Promise<ModelSettingsView> {
  const { keys } = await readSaved();
  return { models: await configuredModels(), keyedAddresses: Object.keys(keys), environment: readEnvironment() };
}

/** What saving the form would store. The key of an address that is no longer used is forgotten. */
export async function settingsFrom(input: Record<Tier, TierInput>): Promise<Saved> {
  const tiers = parseInput(inputSchema, input);
  const earlier = (await readSaved()).keys;
  const keys: Saved["keys"] = {};
  for (const { baseUrl } of TIERS.map((tier) => tiers[tier])) {
    const typed = TIERS.map((tier) => tiers[tier]).find((tier) => tier.baseUrl === baseUrl && tier.key !== null);
    const key = typed?.key ?? earlier[baseUrl];
    if (key) keys[baseUrl] = key;
  }
  return { models: withoutKeys(tiers), keys };
}

export async function saveModels(input: Record<Tier, TierInput>): Promise<void> {
  await saveSettings(SUBJECT, await settingsFrom(input));
}

export async function forgetModels(): Promise<void> {
  await saveSettings(SUBJECT, {});
}
