import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "#db/client";
import { documents } from "#db/schema/library";
import { MARKER, storedPage, storeMarkedArticle } from "#e2e/marked-article";
import { storeQuotedArticle } from "#e2e/quoted-article";
import { claimsOf } from "#lib/domain/article/body";
import { cellsOf } from "#lib/domain/prose/rows";
import { isPrivateAddress } from "#lib/domain/sharing/private-address";
import { publicText } from "#lib/domain/sharing/public-text";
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

test("the research trail is only numbered while a source is hidden, however its words were derived", async () => {
  const article = await storeMarkedArticle();
  for (const persona of article.research.personas) persona.name = "Falcon layoffs editor";
  for (const turn of article.research.turns) turn.text = "What is said of Falcon?";
  const { page } = await previewShare(article, { showQuotes: false, showResearch: true });
  expect(JSON.stringify(page)).not.toContain("Falcon");
  expect(page.interviews[0]).toMatchObject({ persona: { name: "Persona 1" }, questions: [{ text: "Question 1" }] });
  const open = await previewShare(article, { showQuotes: true, showResearch: true });
  expect(open.page.interviews[0]?.persona.name).toBe("Falcon layoffs editor");
});

test("a private host is withheld without a scheme or path too, and a file's name or a version is not", async () => {
  const { clean } = publicText(await storeMarkedArticle(), { documentIds: new Set(), hosts: ["hr.acme.com"] }, false);
  for (const host of ["vault.corp.internal:8200", "10.0.0.5", "wiki.acme.com?token=abc", "hr.acme.com", "nas.local:80"])
    expect(clean(`Ask ${host}.`)).toBe("Ask [private address].");
  const plain = "Node.js 1.2.3.4, version 10.0.0.5, .env.local, settings.local, java.internal.Foo or example.com?";
  expect(clean(plain)).toBe(plain);
});

test("a page whose name only the proxy could look up is not taken for public", async () => {
  vi.stubEnv("STORMDESK_PROXY_RESOLVES", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const documentIds = [await storedPage("https://wiki.example.com/hr", "HR", "<p>Words.</p>")];
  const article = await storeQuotedArticle({ title: "HR", sources: {}, documentIds, text: "Words.{{Words}}" });
  const resolve = () => Promise.reject(Object.assign(new Error("unknown"), { code: "ENOTFOUND" }));
  expect((await privacyOf(article, resolve)).documentIds).toEqual(new Set(documentIds));
});
