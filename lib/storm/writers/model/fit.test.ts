import fc from "fast-check";
import { expect, it } from "vitest";
import { promptTokens } from "#lib/domain/models/chat";
import { fit } from "./fit";
import { stringsSoFar } from "./reply";

const compose = (kept: string[]) => ({
  instructions: "Rules.",
  input: `${kept.join("\n")}\nThe task.`,
  schema: null,
  kept,
});

it("keeps as many of the most useful items as fit, each whole", () => {
  const items = fc.array(
    fc.nat(400).map((length) => "x".repeat(length)),
    { maxLength: 30 },
  );
  fc.assert(
    fc.property(items, fc.integer({ min: 40, max: 800 }), (all, room) => {
      const prompt = fit(room, all, compose, 0);
      const possible = all.filter((item) => promptTokens(compose([item])) <= room);
      expect(promptTokens(prompt)).toBeLessThanOrEqual(room);
      expect(prompt.kept).toEqual(possible.slice(0, prompt.kept.length));
      const oneMore = possible.slice(0, prompt.kept.length + 1);
      expect(oneMore.length === prompt.kept.length || promptTokens(compose(oneMore)) > room).toBe(true);
    }),
  );
});

it("reads a field from JSON that is cut anywhere", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(80), (statement, cut) => {
      const json = JSON.stringify({ facts: [{ statement }] });
      expect(statement.startsWith(stringsSoFar(json.slice(0, cut), "statement")[0] ?? "")).toBe(true);
      expect(stringsSoFar(json, "statement")).toEqual([statement]);
    }),
  );
});
