"use server";

import { withAccess } from "#app/access";
import type { Outcome } from "#lib/domain/problem";
import { saveWebSettings } from "#lib/web/settings";
import { tryWebSettings } from "#lib/web/try-settings";

export async function saveWebAction(settings: object): Promise<Outcome> {
  return withAccess("admin", () => saveWebSettings(settings));
}

export async function testWebAction(source: "web" | "wikipedia", settings: object): Promise<Outcome<string>> {
  return withAccess("admin", () => tryWebSettings(source, settings));
}
