import { expect, test } from "vitest";
import { readingOf } from "#e2e/fakes/reading";

const lines = async (name: string, source: string) => (await readingOf({ [name]: source })).lines;
const html = (csv: string) =>
  `<table>${csv.replace(/.+/g, (row) => `<tr><td>${row.replaceAll(",", "<td>")}</tr>`)}</table>`;

test.each<[string, string, string[]]>([
  ["labels and values", "Term,12 months\nCourt,Oslo", ["Term | 12 months", "Court | Oslo"]],
  [
    "labels and values of mixed kinds",
    "Court,Oslo\nTerm,12 months\nCap,$500",
    ["Court | Oslo", "Term | 12 months", "Cap | $500"],
  ],
  ["no header", "Ada,Sales,20 days\nBo,Legal,25 days", ["Ada | Sales | 20 days", "Bo | Legal | 25 days"]],
  ["a header of two columns", "Plan,Seats\nPro,5\nMax,Any", ["Plan: Pro | Seats: 5", "Plan: Max | Seats: Any"]],
  ["periods for a header", "Plan,1 year,2 years\nPro,$9,$16", ["Plan: Pro | 1 year: $9 | 2 years: $16"]],
  [
    "sections",
    "Item,Fee\nInland,\nBox,4\nAbroad,\nBox,9",
    ["Inland", "Item: Box | Fee: 4 <Inland>", "Abroad", "Item: Box | Fee: 9 <Abroad>"],
  ],
  ["a row without values", "Item,Fee\nBox,4\nTube,\nBag,9", ["Item: Box | Fee: 4", "Item: Tube", "Item: Bag | Fee: 9"]],
  ["a row of units", "Item,Fee\n,$\nBox,4", ["Item: Box | Fee, $: 4"]],
  ["its header said again", "Item,Fee\nBox,4\nItem,Fee\nBag,9", ["Item: Box | Fee: 4", "Item: Bag | Fee: 9"]],
])("a table with %s reads alike in a sheet and on a page", async (_, csv, expected) => {
  expect(await lines("a.csv", csv)).toEqual(expected);
  expect(await lines("a.html", html(csv))).toEqual(expected);
});

test.each<[string, string, string[]]>([
  [
    "side by side",
    "Plan,Fee,,Site,Staff\nPro,9,,Oslo,4\n,,,Bern,2",
    ["Plan: Pro | Fee: 9", "Site: Oslo | Staff: 4", "Site: Bern | Staff: 2"],
  ],
  ["stacked", "Team,Lead\nOps,Ada\n,\nSite,Staff\nOslo,4", ["Team: Ops | Lead: Ada", "Site: Oslo | Staff: 4"]],
  [
    "one, with a spacer",
    "Plan,May,,June,July\nPro,1,,2,3\nMax,4,,5,6",
    ["Plan: Pro | May: 1 | June: 2 | July: 3", "Plan: Max | May: 4 | June: 5 | July: 6"],
  ],
  ["one, under two rows of names", "Zone,Fee,\n,Box,Bag\nEU,4,2", ["Zone: EU | Fee, Box: 4 | Fee, Bag: 2"]],
])("a sheet's tables may be %s", async (_, csv, expected) => {
  expect(await lines("a.csv", csv)).toEqual(expected);
});
