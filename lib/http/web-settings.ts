import { readSettings, saveSettings } from "#db/settings";
import { messageOf, Problem, parseInput } from "#lib/domain/problem";
import {
  SEARCH_SERVICES,
  WEB_LABELS,
  type WebSettings,
  type WebSettingsView,
  webSettingsSchema,
} from "#lib/domain/search/web-settings";

const SUBJECT = "web";

function fromEnvironment(): Partial<Record<keyof WebSettings, unknown>> {
  const { env } = process;
  return {
    // The service comes whole from one place, so that a key from one is never sent to an address from the other.
    ...(env.STORMDESK_SEARCH_SERVICE && {
      service: env.STORMDESK_SEARCH_SERVICE.trim().toLowerCase(),
      address: env.STORMDESK_SEARCH_URL ?? "",
      key: env.STORMDESK_SEARCH_KEY ?? "",
      perMinute: env.STORMDESK_SEARCH_PER_MINUTE ? Number(env.STORMDESK_SEARCH_PER_MINUTE) : null,
    }),
    ...(env.STORMDESK_CONTACT && { contact: env.STORMDESK_CONTACT }),
    ...(env.STORMDESK_WIKIPEDIA_URL && { wikipediaAddress: env.STORMDESK_WIKIPEDIA_URL }),
    ...(env.STORMDESK_PRIVATE_HOSTS && { privateHosts: env.STORMDESK_PRIVATE_HOSTS.split(/[\s,]+/).filter(Boolean) }),
  };
}

function withEnvironment(saved: WebSettings): WebSettings {
  try {
    return parseInput(webSettingsSchema, { ...saved, ...fromEnvironment() });
  } catch (error) {
    throw new Problem("unavailable", `A STORMDESK_ variable for web sources is wrong (${messageOf(error)}).`);
  }
}

/** Holds the key: never hand it to a page or a log. */
export async function webSettings(): Promise<WebSettings> {
  return withEnvironment(await readSettings(SUBJECT, webSettingsSchema));
}

export async function webSettingsView(): Promise<WebSettingsView> {
  const { key, ...shown } = await webSettings();
  return { ...shown, hasKey: key !== "", fromEnvironment: Object.keys(fromEnvironment()) as (keyof WebSettings)[] };
}

export function serviceAddress({ service, address }: WebSettings): string {
  return address || (service ? SEARCH_SERVICES[service].address : "");
}

/** What a search service still lacks, if anything. */
export function missingForSearch(settings: WebSettings): string | null {
  if (!settings.service) return "No web search service is set up.";
  const { label, needsKey } = SEARCH_SERVICES[settings.service];
  if (!serviceAddress(settings)) return `${label} needs the address of your instance.`;
  return needsKey && !settings.key ? `${label} needs a key.` : null;
}

/** For the new-article form. `web` is the search service's name, or null when none is ready. */
export async function webSourcesConfigured(): Promise<{ web: string | null; wikipediaContact: boolean }> {
  const settings = await webSettings();
  const ready = settings.service && !missingForSearch(settings) ? settings.service : null;
  return { web: ready && SEARCH_SERVICES[ready].label, wikipediaContact: settings.contact !== "" };
}

/** A form's values laid over what is saved. An empty key means the saved one, but only for the same address. */
async function merged(input: object): Promise<WebSettings> {
  const saved = await readSettings(SUBJECT, webSettingsSchema);
  const typed = Object.entries(input).filter(([field]) => !(field in fromEnvironment()));
  const next = parseInput(webSettingsSchema, { ...saved, key: "", ...Object.fromEntries(typed) }, WEB_LABELS);
  if (next.service === saved.service && serviceAddress(next) === serviceAddress(saved)) next.key ||= saved.key;
  const missing = next.service && !("service" in fromEnvironment()) && missingForSearch(next);
  if (!missing) return next;
  const why = saved.key && !next.key ? " A saved key is never sent to another service or address: type it again." : "";
  throw new Problem("invalid", missing + why);
}

export async function saveWebSettings(input: object): Promise<void> {
  await saveSettings(SUBJECT, await merged(input));
}

/** The settings that would be in force if this form were saved. */
export async function previewWebSettings(input: object): Promise<WebSettings> {
  return withEnvironment(await merged(input));
}
