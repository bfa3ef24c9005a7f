import { beforeEach, describe, expect, test, vi } from "vitest";
import { whyNotDownloaded } from "#e2e/harness/shelf";
import { CHECKERS, entailment } from "#lib/models/entailment/entailment";
import * as local from "#lib/models/local/local-model";
import { claimChecker } from "./check-claims";

const judge = (claim, evidence, more = {}) => claimChecker()({ claim, evidence, ...more });
const needs = (...models) =>
  beforeEach(async ({ skip }) => {
    const why = await whyNotDownloaded(
      Promise.all(models.map((model) => entailment(model, "It rains.", "It is wet."))),
    );
    if (why) skip(why);
  }, 900_000);

describe("in English", () => {
  needs(CHECKERS.quick, CHECKERS.large);

  test("a condition may be kept in other words, but not dropped", async () => {
    const rule = "If your company pays by invoice, a plan is changed by the sales team.";
    expect(await judge("For invoiced businesses, sales makes any change of plan.", rule)).toMatchObject({
      verdict: "supported",
    });
    expect(await judge("The sales team makes any change of plan.", rule)).toMatchObject({
      verdict: "partial",
      atIssue: { source: [expect.stringContaining("company pays by invoice")] },
    });
    const exception = "We tell you before we delete a project, unless a court forbids it.";
    expect((await judge("You are told before a project is deleted.", exception)).reason).toMatch(/leaves out.*court/);
  });

  test("the sources' “we” is their publisher, and nobody else", async () => {
    const evidence = "We also support payments through PayPal.";
    expect((await judge("Larkspur also supports PayPal.", evidence, { publisher: "Larkspur" })).verdict).toBe(
      "supported",
    );
    expect((await judge("Your bank also supports PayPal.", evidence)).verdict).not.toBe("supported");
  });

  test("a promise that the source only considers is flagged", async () => {
    const { verdict } = await judge(
      "You always get a credit after an outage.",
      "After an outage we may give you a credit.",
    );
    expect(verdict).not.toBe("supported");
  });

  test("the part of a long sentence that fails is named", async () => {
    const claim = "Backups are encrypted before upload, and an outside auditor inspects them every spring.";
    expect(await judge(claim, "We encrypt backups before we upload them.")).toMatchObject({
      verdict: "partial",
      atIssue: { said: [expect.stringContaining("outside auditor")] },
    });
  });

  test("a scope may be kept in other words", async () => {
    const more = { restrictions: [{ text: "Customers in Norway", binding: true }], scope: "Customers in Norway" };
    const right = "You may withdraw within 14 days.";
    expect((await judge(right, right, { ...more, setting: "Norwegian customers" })).lostScope).toBeNull();
    expect((await judge(right, right, { ...more, setting: "Your rights" })).lostScope).toContain("Norway");
  });

  test("a quoted item is judged with the lead-in that it stands under", async () => {
    const [item, scope] = ["Dedicated addresses.", "These are never refunded:"];
    expect((await judge(item, item, { scope, leadIn: "We refund these in full:" })).verdict).toBe("contradicted");
    expect((await judge(item, item, { scope, leadIn: "You get no money back for:" })).verdict).toBe("quoted");
  });

  test("equal inputs are judged once", async () => {
    const pair = ["Owners alone may close it.", "Only an owner can close it."];
    const first = await judge(...pair);
    const run = vi.spyOn(local, "runModel");
    expect(await judge(...pair)).toEqual(first);
    expect(run).not.toHaveBeenCalled();
    await judge("An owner is able to close it.", pair[1]);
    expect(run).toHaveBeenCalled();
    run.mockRestore();
  });
});

describe("in other languages", () => {
  needs(CHECKERS.multilingual);

  test.each([
    [
      "Sicherungen werden jede Nacht erstellt.",
      "Jede Nacht legen wir eine Sicherung an.",
      "Sicherungen gibt es nur auf Anfrage.",
    ],
    ["只有所有者可以取消订阅。", "订阅只能由所有者取消。", "任何成员都可以取消订阅。"],
    ["解約後もデータは保持されます。", "解約してもデータは残ります。", "解約するとデータはすぐに消えます。"],
  ])("%s", async (evidence, faithful, distorted) => {
    expect((await judge(faithful, evidence)).verdict).toBe("supported");
    expect((await judge(distorted, evidence)).verdict).toMatch(/contradicted|unsupported|partial/);
  });
});
