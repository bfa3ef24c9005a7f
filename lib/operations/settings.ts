import { z } from "zod";
import { serverInputSchema, tierInputSchema, tierSchema } from "#lib/domain/models/model-settings";
import type { QueueStatus } from "#lib/domain/models/queue-status";
import { saveWebSettings } from "#lib/http/web-settings";
import * as models from "#lib/models/chat/settings";
import * as trial from "#lib/models/chat/test-model";
import { hasQueue } from "#lib/models/queue/address";
import { tryWebSettings } from "#lib/web/try-settings";
import { operation } from "./operation";

const tiers = z.object({ fast: tierInputSchema, strong: tierInputSchema });
/** Parsed once it has been laid over what is saved. */
const web = z.custom<object>((value) => value instanceof Object);

export const listModels = operation("admin", { server: serverInputSchema }, (input) =>
  trial.modelsOfServer(input.server),
);

export const testModel = operation("admin", { tiers, tier: tierSchema }, ({ tiers, tier }) =>
  trial.testModel(tiers, tier),
);

export const saveModels = operation("admin", { tiers }, (input) => models.saveModels(input.tiers));

export const forgetModels = operation("admin", {}, models.forgetModels);

export const saveWeb = operation("admin", { web }, (input) => saveWebSettings(input.web));

export const testWeb = operation("admin", { source: z.enum(["web", "wikipedia"]), web }, (input) =>
  tryWebSettings(input.source, input.web),
);

export const machines = operation(
  "admin",
  {},
  async (): Promise<QueueStatus> =>
    hasQueue() ? (await import("#lib/models/queue/status")).queueStatus() : { state: "off" },
);
