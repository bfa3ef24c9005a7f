import { constants, setPriority } from "node:os";
import { isProblem } from "#lib/domain/problem";
import { trainExpander } from "./train";

// Runs and requests come first. The models that this process starts inherit its priority.
setPriority(constants.priority.PRIORITY_LOW);
process.on("disconnect", () => process.exit());

process.once("message", async (collectionId: string) => {
  try {
    await trainExpander(collectionId);
  } catch (error) {
    // The collection's page shows an expected failure already.
    if (!isProblem(error)) throw error;
  }
  process.exit();
});
