import fc from "fast-check";
import { expect, test } from "vitest";
import { contentOf, readingOf } from "#e2e/fakes/reading";

test.each<[string, string, string[]]>([
  ["roles", "Call :py:meth:`~a.B.send`, see :ref:`the list <x>` or :pep:`8`.", ["Call send, see the list or PEP 8."]],
  [
    "a label's heading",
    "See :ref:`pay`.\n\n.. _pay:\n\nPayment\n=======\n\nMonthly.",
    ["See Payment.", "Payment", "Monthly."],
  ],
  ["markup beside curly quotes", "Set “``on``”—**never** ``off``’s twin.", ["Set “on”—never off’s twin."]],
  [
    "substitutions and comments",
    ".. a remark\n\n|app| is |c| us.\n\n.. |app| replace:: Lark\n.. |c| unicode:: U+00A9",
    ["Lark is © us."],
  ],
  ["a literal block", "Run it::\n\n one\n   two\n\nDone.", ["Run it:", "one", "  two", "Done."]],
  [
    "code in an indented list",
    "Text.\n\n  .. code-block:: sh\n     :linenos:\n\n     a\n     b",
    ["Text.", "a", "b <sh>"],
  ],
  [
    "notes",
    ".. warning:: It is\n   final.\n\n.. versionadded:: 2.1\n   Exports.",
    ["Warning: It is final.", "Added in version 2.1: Exports."],
  ],
  [
    "a titled note",
    ".. admonition:: Trials only\n\n   No card.\n\nPay.",
    ["Note: Trials only:", "No card. <Trials only>", "Pay."],
  ],
  ["tabs", ".. tabs::\n\n   .. tab:: Mac\n\n      Brew it.\n\nThen go.", ["Mac:", "Brew it. <Mac>", "Then go."]],
  ["a footnote", "Free [#]_.\n\nNext\n----\n\n.. [#] For a year.\n\nPaid.", ["Free.", "For a year.", "Next", "Paid."]],
  ["lettered steps", "a. Open.\nb. Close.", ["a. Open.", "b. Close."]],
  ["a table", "==== ====\nPlan Days\n==== ====\nPro  30\n==== ====", ["Plan: Pro | Days: 30"]],
  ["a table without a header", "==== ====\nred  stop\nblue go\n==== ====", ["red | stop", "blue | go"]],
  [
    "a list table",
    ".. list-table::\n   :header-rows: 1\n\n   * - Plan\n     - Days\n   * - Pro\n     - 30",
    ["Plan: Pro | Days: 30"],
  ],
  ["a CSV table", '.. csv-table::\n   :header: "Plan", "Days"\n\n   "Pro, EU", 30', ["Plan: Pro, EU | Days: 30"]],
  ["an option", ".. option:: --dry-run\n\n   Changes nothing.", ["--dry-run:", "Changes nothing. <--dry-run>"]],
])("reads %s", async (_, source, lines) => {
  expect(await readingOf({ "a.rst": source })).toEqual({ lines, warnings: [] });
});

test("links keep their addresses", async () => {
  const source =
    "See Lark_, `help <https://example.com/h>`__, :doc:`plans <pay/plans>` and (https://example.com/x).\n\n.. _Lark: https://example.com/";
  const { passages } = await contentOf("a.rst", source);
  expect(passages[0]?.spans.map(({ href }) => href)).toEqual([
    "https://example.com/",
    "https://example.com/h",
    "pay/plans.rst",
    "https://example.com/x",
  ]);
});

test("includes are followed, with their definitions, and what cannot be read is named", async () => {
  const { lines, warnings } = await readingOf({
    "docs/a.rst": `.. include:: ../names.txt
   :start-after: from here

|app| costs |price|.

.. literalinclude:: /code/app.py
   :language: python
   :pyobject: App.run

.. include:: ../../secret.rst
.. include:: a.rst
.. autoclass:: App
.. novel:: Some words of prose.`,
    "names.txt": "Skipped.\n\n.. from here\n\n.. |app| replace:: Lark\n\nShared.",
    "docs/code/app.py": "class App:\n    def stop(self):\n        pass\n\n    def run(self):\n        go()\n\nrest = 1",
    "../secret.rst": "Secret.",
  });
  expect(lines).toEqual([
    "Shared.",
    "Lark costs |price|.",
    "def run(self):",
    "    go() <python>",
    "Some words of prose.",
  ]);
  expect(warnings.join("\n")).toMatch(
    /outside the source: \.\.\/\.\.\/secret.*themselves: a\.rst.*\|price\|.*autoclass App.*novel/s,
  );
});

test("whatever stands before it, a paragraph is not lost", async () => {
  const line = fc.constantFrom(
    "",
    "",
    "Text",
    "  Text::",
    "=== ===",
    "+--+",
    "| a |",
    "- x",
    " 1. y",
    ":f: v",
    ".. note::",
    "   `z",
    "----",
    "\t.. _t:",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 10 }), async (lines) => {
      const read = await readingOf({ "a.rst": `${lines.join("\n")}\n\nThe end.` });
      expect(read.lines.join("\n")).toContain("The end.");
    }),
    { numRuns: 300 },
  );
});
