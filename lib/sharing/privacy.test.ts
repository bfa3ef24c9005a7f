import { expect, test, vi } from "vitest";
import { db } from "#db/client";
import { documents } from "#db/schema/library";
import { MARKER, storedPage, storeMarkedArticle } from "#e2e/marked-article";
import { storeQuotedArticle } from "#e2e/quoted-article";
import { claimsOf } from "#lib/domain/article/body";
import { cellsOf } from "#lib/domain/prose/rows";
import { isPrivateAddress } from "#lib/domain/sharing/private-address";
import { saveWebSettings } from "#lib/http/web-settings";
import { openShare, previewShare } from "./open-share";
import { privacyOf } from "./privacy";
import { shareArticle } from "./share";

test("nothing of a private source is in what a public page is given, and the preview is that page", async () => {
  const article = await storeMarkedArticle();
  const shown = { showQuotes: false, showResearch: true };
  const sent = await openShare(await shareArticle(article.id, { revision: 1, ...shown }, "Writer"));
  expect(JSON.stringify(sent)).not.toMatch(new RegExp(MARKER, "i"));

  const { page, links, withheld, sources } = await previewShare(article, shown);
  expect(page).toEqual(sent);
  expect(links).toEqual(["https://www.example.org/act"]);
  expect(withheld).toContain(`https://forms.example.com/${MARKER}`);
  expect(sources.map(({ shownAs, quotes }) => `${shownAs}: ${quotes}`)).toEqual([
    ...[1, 2, 3, 4].map((number) => `Private document ${number}: 0`),
    "The law: 1",
  ]);
  const [first, ...others] = claimsOf(page.sections).map(({ sentence }) => sentence);
  const bold = first?.spans.find(({ kind }) => kind === "strong");
  expect(first?.text).toBe("Use the form or [private address] today.");
  expect(others.map(({ text }) => text).join()).toContain("but not Node.js/npm or 1.5/2.");
  expect(first?.text.slice(bold?.start, bold?.end)).toBe("today");
  expect(others.filter(({ cells }) => cells).flatMap(cellsOf)).toMatchObject([
    { text: "[private address]" },
    { text: "7" },
  ]);

  const open = JSON.stringify((await previewShare(article, { showQuotes: true, showResearch: true })).page);
  expect(open).toContain(`Pagers rotate weekly ${MARKER}.`);
  expect(open).not.toContain(`${MARKER}key`);
});

test("a page that release 0.1.0 stored is judged once, by its address and where that leads", async () => {
  const answers = {
    open: ["93.184.216.34"],
    inside: ["10.1.2.3"],
    listed: ["93.184.216.34"],
    gone: "ENOTFOUND",
    unsure: "EAI_AGAIN",
  };
  const documentIds = [];
  for (const name of Object.keys(answers))
    documentIds.push(await storedPage(`https://${name}.example.com/`, name, "<p>Words.</p>"));
  db().update(documents).set({ private: null }).run();
  await saveWebSettings({ privateHosts: ["listed.example.com:8443"] });
  const article = await storeQuotedArticle({ title: "Old", sources: {}, documentIds, text: "Words.{{Words}}" });
  const resolve = vi.fn(async (host) => {
    const answer = answers[host.split(".")[0] as keyof typeof answers];
    if (Array.isArray(answer)) return answer;
    throw Object.assign(new Error(answer), { code: answer });
  });
  expect((await privacyOf(article, resolve)).documentIds).toEqual(new Set(documentIds.slice(1)));

  await saveWebSettings({ privateHosts: [] });
  resolve.mockReset().mockResolvedValue(answers.open);
  expect((await privacyOf(article, resolve)).documentIds).toEqual(new Set(documentIds.slice(1, 4)));
  expect(resolve.mock.calls).toEqual([["unsure.example.com"]]);
});

test.each([
  ["https://en.wikipedia.org/w/index.php?title=Key_(cryptography)&oldid=1234567890", false],
  ["https://example.com/posts?author=ana&keyword=design&page=2#part-2", false],
  ["https://example.com/a?X-Amz-Signature=1", true],
  ["https://example.com/a#access_token=1", true],
  ["https://example.com/a;jsessionid=1", true],
  ["https://example.com/a?t=4f9c2d7a1b8e4f9c2d7a1b8e", true],
  ["https://ana@example.com/", true],
  ["http://wiki/page", true],
  ["http://[fd00::1]/", true],
  ["http://WIKI.corp./", true],
])("%s is private: %s", (address, expected) => expect(isPrivateAddress(address, [])).toBe(expected));
