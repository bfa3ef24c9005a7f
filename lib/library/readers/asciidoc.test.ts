import { expect, test } from "vitest";
import { contentOf, readingOf } from "#e2e/fakes/reading";

test.each<[string, string, string[]]>([
  [
    "attributes and conditions",
    "= Guide\n:app: Lark\n:toc:\n\n== Use\nifdef::cloud[Log in.]\nStart {app}.",
    ["Guide", "Use", "Start Lark."],
  ],
  [
    "a titled note",
    ".Trials only\nWARNING: It is final.\n\nPay.",
    ["Warning: Trials only:", "It is final. <Trials only>", "Pay."],
  ],
  [
    "tabs",
    "[tabs]\n====\nMac:: Brew it.\nLinux:: Use apt.\n====",
    ["Mac:", "Brew it. <Mac>", "Linux:", "Use apt. <Linux>"],
  ],
  [
    "code with callouts",
    "[source,sh]\n----\nup # <1>\ndown\n----\n<1> Starts it.",
    ["up # ", "down <sh>", "1. Starts it."],
  ],
  ["a table", "|===\n|Plan |Days\n\n|Pro |30\n|===", ["Plan: Pro | Days: 30"]],
  [
    "footnotes and struck-out text",
    "Kept [.line-through]#90# 30 days.footnote:[In the EU.]",
    ["Kept 30 days.", "In the EU."],
  ],
])("reads %s", async (_, source, lines) => {
  expect(await readingOf({ "a.adoc": source })).toEqual({ lines, warnings: [] });
});

test("a link to another page names its file", async () => {
  expect((await contentOf("a.adoc", "See xref:pay/plans.adoc[plans].")).passages[0]?.spans).toMatchObject([
    { href: "pay/plans.adoc" },
  ]);
});

test("includes are followed by tag, by line and by Antora's names, inside the source only", async () => {
  const { lines, warnings } = await readingOf({
    "ROOT/pages/a.adoc":
      "include::partial$p.adoc[tag=b]\n\ninclude::../../../x.adoc[]\ninclude::https://example.com/x.adoc[]\nAsk {who}.",
    "ROOT/partials/p.adoc": "No.\n// tag::b[]\nYes.\n\ninclude::q.adoc[lines=2..-1]\n// end::b[]",
    "ROOT/partials/q.adoc": "One.\nTwo.\nThree.",
  });
  expect(lines).toEqual(["Yes.", "Two. Three.", "Ask {who}."]);
  expect(warnings).toEqual([
    expect.stringMatching(/outside the source: \.\.\/.*x\.adoc, https:/),
    expect.stringContaining("{who}"),
  ]);
});
