import { existsSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import { loadDocument } from "#db/library/documents";
import { passagesOfDocument } from "#db/library/passages";
import { requireSource } from "#db/library/sources";
import { queueDueSyncs, syncsOf } from "#db/library/syncs";
import { claimRun } from "#db/runs/runs";
import { writeFiles } from "#e2e/fakes/files";
import { commit, git } from "#e2e/fakes/repository";
import { htmlPage, type Site, sitemapOf, startSite } from "#e2e/fakes/site";
import { LOCAL_MEMBER as admin, type Member } from "#lib/domain/accounts/access";
import { claimsOf } from "#lib/domain/article/body";
import { executeRun } from "#lib/engine/execute";
import { queueArticle } from "#lib/engine/queue";
import { saveWebSettings } from "#lib/http/web-settings";
import { deleteCollection } from "#lib/operations/library";
import * as sources from "#lib/operations/sources";
import { staleSentences } from "#lib/staleness/staleness";
import { addPaths } from "../add-paths";
import { readDocuments } from "../read-file";
import { syncSource } from "./sync";

vi.mock("../read-file", { spy: true });

const at = (name: string) => join(dataFolder(), name);
const urlOf = (name: string) => pathToFileURL(at(name)).href;
const collectionId = async () => (await ensureCollection("default")).id;
const held = async () => (await holdingsOf(await collectionId())).sort((a, b) => (a.origin < b.origin ? -1 : 1));
const origins = async () => (await held()).map(({ origin }) => origin);
const work = async () => executeRun((await claimRun()) ?? expect.fail("No run was waiting."));

/** The sync that the worker carries out next, with the files that it read. */
async function finish(id: string) {
  vi.mocked(readDocuments).mockClear();
  await work();
  const [{ status, message, report } = expect.fail("It never synced.")] = await syncsOf(id);
  const read = vi.mocked(readDocuments).mock.calls.map(([{ name }]) => name);
  return { id, status, message, read, ...report };
}
const connect = async (address: string, options = {}) =>
  finish((await sources.connect(admin, { address, ...options })).id);
async function sync(sourceId: string, replace = false) {
  await sources.sync(admin, { sourceId, replace });
  return finish(sourceId);
}

async function serve(pages: Site["pages"]): Promise<Site> {
  const site = await startSite(pages);
  onTestFinished(site.close);
  await saveWebSettings({ privateHosts: [site.host] });
  return site;
}

const refunds = (days: number) =>
  `Annual plans are refunded in full within ${days} days of payment. A refund goes back to the card that paid for the plan.`;
const HOURS = "The office in Lisbon opens at nine.";

async function expectOneSentenceGoesStale(sourceId: string, change: () => void, deleted: string): Promise<void> {
  const brief = { topic: "Refunds of annual plans", writer: "quoting", perspectives: 0, turns: 1 };
  const { articleId } = await queueArticle({ ...brief, collectionIds: [await collectionId()] }, { author: "Writer" });
  await work();
  const written = claimsOf((await loadArticle(articleId)).sections).map(({ sentence }) => sentence.text);
  expect(written).toContain("A refund goes back to the card that paid for the plan.");
  expect(await staleSentences()).toEqual([]);

  change();
  const { counts, results = [] } = await sync(sourceId);
  expect(counts).toEqual({ changed: 1, gone: 1, unchanged: 1 });
  expect(new Set((await staleSentences()).map(({ sentence, newQuote }) => `${sentence} → ${newQuote}`))).toEqual(
    new Set([
      "Annual plans are refunded in full within 30 days of payment. → Annual plans are refunded in full within 14 days of payment.",
    ]),
  );
  const retired = results.find(({ status }) => status === "gone");
  expect(await loadDocument(retired?.documentId ?? "")).toMatchObject({ origin: deleted, current: false });
}

describe("a git repository", () => {
  test("a committed figure makes exactly its sentence stale, and a deleted document is retired", async () => {
    const files = { "refunds.md": `# Refunds\n\n${refunds(30)}`, "hours.md": HOURS, "parking.md": "Park behind it." };
    const first = commit(at("repo"), files);
    const { id, counts, commit: read } = await connect(urlOf("repo"));
    expect([counts, read]).toEqual([{ added: 3 }, first]);
    let second = "";
    const change = () => {
      second = commit(at("repo"), { "refunds.md": `# Refunds\n\n${refunds(14)}` }, ["hours.md"]);
    };
    await expectOneSentenceGoesStale(id, change, "hours.md");
    const documents = await Promise.all((await held()).map((document) => loadDocument(document.id)));
    expect(documents.map((document) => document?.commit?.id)).toEqual([first, second]);
  }, 120_000);

  test("takes a branch, a subfolder and patterns, and links to the file at its commit", async () => {
    commit(at("repo"), { "README.md": "Outside." });
    git(at("repo"), "remote", "add", "origin", "https://bot:secret@git.example.com/Team/handbook.git");
    git(at("repo"), "switch", "--quiet", "--create", "release/2");
    const pages = { "docs/a b/é.md": "In.", "docs/drafts/b.md": "No.", "docs/c.txt": "No.", "docs/.d.md": "No." };
    const id = commit(at("repo"), pages);
    git(at("repo"), "switch", "--quiet", "main");
    await connect(urlOf("repo"), { branch: "release/2", subfolder: "/docs/", include: "*.md", exclude: ["drafts/"] });
    const [only, ...others] = await held();
    expect([only?.origin, others]).toEqual(["a b/é.md", []]);
    expect((await passagesOfDocument(only?.id ?? ""))[0]?.document.commit).toEqual({
      id,
      url: `https://git.example.com/Team/handbook/blob/${id}/docs/a%20b/%C3%A9.md`,
    });
  });

  test("reads again only what changed, or includes what did", async () => {
    commit(at("repo"), {
      "a.md": 'Limits:\n\n--8<-- "parts/limit.inc"\n',
      "parts/limit.inc": "Ten seats.",
      "b.md": "B.",
    });
    const { id } = await connect(urlOf("repo"));
    expect(await sync(id)).toMatchObject({ read: [], counts: { unchanged: 2 } });
    commit(at("repo"), { "parts/limit.inc": "Twenty seats." });
    expect(await sync(id)).toMatchObject({ read: ["a.md"], counts: { changed: 1, unchanged: 1 } });
  });

  test("follows a link inside it, and names what it does not fetch", async () => {
    writeFiles(at("repo"), { "a.md": "A.", "big.pdf": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n" });
    symlinkSync("a.md", at("repo/inside.md"));
    symlinkSync(join(writeFiles(at("private"), { "b.md": "Private." }), "b.md"), at("repo/outside.md"));
    commit(at("repo"), {});
    expect((await connect(urlOf("repo"))).results).toMatchObject([
      { origin: "big.pdf", status: "refused", message: expect.stringMatching(/LFS/) },
      { origin: "outside.md", status: "refused", message: expect.stringMatching(/link/) },
      { origin: "a.md", status: "added" },
      { origin: "inside.md", status: "added" },
    ]);
  });

  test("includes no hidden file, by its name or through a link", async () => {
    writeFiles(at("repo"), { ".env": "KEY=1", "a.md": 'A.\n\n--8<-- ".env"\n\n--8<-- "link.inc"\n' });
    symlinkSync(".env", at("repo/link.inc"));
    commit(at("repo"), {});
    const [result] = (await connect(urlOf("repo"))).results ?? [];
    expect(result?.message).toMatch(/\.env was left out.*hidden.*link\.inc was left out.*hidden/);
    expect(JSON.stringify(await passagesOfDocument(result?.documentId ?? ""))).not.toContain("KEY");
  });

  test("is connected again with another branch or other patterns only when asked", async () => {
    commit(at("repo"), { "a.md": "A.", "hr/b.md": "B." });
    const { id } = await connect(urlOf("repo"), { exclude: ["hr/"] });
    for (const options of [{}, { exclude: ["hr/"], branch: "v2" }])
      await expect(connect(urlOf("repo"), options)).rejects.toThrow(/already connected as/);
    expect(await connect(urlOf("repo"), { exclude: ["hr/"] })).toMatchObject({ id, counts: { unchanged: 1 } });
    expect(await connect(urlOf("repo"), { change: true })).toMatchObject({ id, counts: { added: 1 } });
  });

  test("a sync that fails, finds nothing or is stopped retires nothing", async () => {
    commit(at("repo"), { "docs/a.md": "A.", "docs/b.md": "B.", "docs/c.md": "C." });
    const { id } = await connect(urlOf("repo"), { subfolder: "docs", branch: "main" });
    const fails = async (cause: RegExp) =>
      expect(await sync(id)).toMatchObject({ status: "failed", message: expect.stringMatching(cause) });

    commit(at("repo"), {}, ["docs/c.md"]);
    const stop = new AbortController();
    const onProgress = (note: string) => note.includes("b.md") && stop.abort();
    await expect(
      syncSource(await requireSource(id), { signal: stop.signal, onProgress, replace: false }),
    ).rejects.toThrow();
    commit(at("repo"), { "docs/build.sh": "true" }, ["docs/a.md", "docs/b.md"]);
    await fails(/No document was found/);
    commit(at("repo"), {}, ["docs"]);
    await fails(/no folder “docs”/);
    git(at("repo"), "branch", "--move", "trunk");
    await fails(/no branch or tag “main”/);
    rmSync(at("repo"), { recursive: true });
    await fails(/does not appear to be a git repository/);
    expect(await origins()).toEqual(["a.md", "b.md", "c.md"]);
  });

  test.each([
    { address: "--upload-pack=true", kind: "git" },
    { address: "ext::true", kind: "git" },
    { address: "ssh://-oBatchMode=yes/repo.git" },
    { address: "ssh://-oX@127.0.0.1:1/repo.git" },
    { address: "https://127.0.0.1:1/sitemap.xml?token=s3cret" },
    { address: "https://bot:s3cret@127.0.0.1:1/repo.git" },
    { address: "https://s3cret@127.0.0.1:1/repo.git" },
    { address: "ssh://bot:s3cret@127.0.0.1:1/repo.git" },
    { address: "file:///", branch: "--depth=2" },
    { address: "file:///", branch: "main:refs/heads/other" },
    { address: "file:///", subfolder: "docs/../.." },
    { address: "file:///", include: ["*a*a*a*a*a*a*b"] },
  ] as const)("refuses %o before anything runs", async (input) => {
    const error = await sources
      .connect(admin, { ...input, include: "include" in input ? [...input.include] : [] })
      .catch((cause) => cause);
    expect(error).toMatchObject({ code: "invalid", message: expect.not.stringContaining("s3cret") });
    expect(await sources.list(admin, {})).toEqual([]);
  });
});

describe("a second checkout", () => {
  const add = async (path: string) =>
    (await addPaths([at(path)], { collection: "default", prune: true })).map(
      ({ origin, status }) => `${origin} ${status}`,
    );

  test("is the same source, whether it is added or connected", async () => {
    commit(at("repo"), { "docs/a.md": "One.", "docs/b.md": "B.", "other/a.md": "Other." });
    await add("repo/docs");
    git(dataFolder(), "clone", "--quiet", "--depth=1", urlOf("repo"), "second");
    commit(at("second"), { "docs/a.md": "Two." }, ["docs/b.md"]);
    expect(await add("second/docs")).toEqual(["a.md changed", "b.md gone"]);
    expect(await add("second/other")).toEqual(["a.md conflict"]);
    const { id, counts } = await connect(urlOf("repo"), { subfolder: "docs" });
    expect(counts).toEqual({ changed: 1, added: 1 });
    expect((await connect(at("second/docs"))).id).toBe(id);
  });

  test("is not needed for a folder to stay itself when its remote changes or git no longer knows it", async () => {
    commit(at("repo"), { "a.md": "One.", "b.md": "B." });
    git(at("repo"), "remote", "add", "origin", "https://git.example.com/team/docs");
    await add("repo");
    git(at("repo"), "remote", "set-url", "origin", "https://git.example.org/team/handbook");
    commit(at("repo"), { "a.md": "Two." }, ["b.md"]);
    expect(await add("repo")).toEqual(["a.md changed", "b.md gone"]);
    rmSync(at("repo/.git"), { recursive: true });
    writeFiles(at("repo"), { "a.md": "Three." });
    expect(await add("repo")).toEqual(["a.md changed"]);
  });

  test("is known by its remote, over https or ssh, and takes over what was held under a checkout's path", async () => {
    writeFiles(at("one"), { "a.md": "One." });
    await add("one");
    for (const [name, remote] of [
      ["one", "https://git.example.com/team/docs"],
      ["two", "git@git.example.com:team/docs.git"],
      ["fork", "git@git.example.com:else/docs.git"],
    ] as const) {
      commit(at(name), { "a.md": `Text of ${name}.` });
      git(at(name), "remote", "add", "origin", remote);
    }
    expect(await add("two")).toEqual(["a.md changed"]);
    expect(await add("fork")).toEqual(["a.md conflict"]);
  });
});

describe("a folder", () => {
  test("notices an edit that keeps the size and date, and keeps a document whose file has broken", async () => {
    writeFiles(at("docs"), { "a.md": "30 days.", "b.md": "B.", "c.md": "C." });
    utimesSync(at("docs/a.md"), 1000, 1000);
    const { id } = await connect(at("docs"));
    writeFileSync(at("docs/a.md"), "60 days.");
    for (const name of ["a.md", "b.md"]) utimesSync(at(`docs/${name}`), 1000, 1000);
    writeFileSync(at("docs/c.md"), "%PDF-1.4 broken");
    expect(await sync(id)).toMatchObject({ read: ["a.md", "c.md"], counts: { changed: 1, unchanged: 1, refused: 1 } });
    expect(await origins()).toEqual(["a.md", "b.md", "c.md"]);
  });

  test("takes another folder's origin only when asked, and never retires its documents", async () => {
    await addPaths([writeFiles(at("theirs"), { "a.md": "Theirs.", "b.md": "Theirs." })], { collection: "default" });
    const { id, counts } = await connect(writeFiles(at("ours"), { "a.md": "Ours." }));
    expect(counts).toEqual({ conflict: 1 });
    expect((await sync(id, true)).counts).toEqual({ changed: 1 });
    expect(await origins()).toEqual(["a.md", "b.md"]);
  });

  test("takes over a copy that was added by hand and reads the same, but not another source's", async () => {
    await addPaths([writeFiles(at("copy"), { "a.md": "Same." })], { collection: "default" });
    const { id } = await connect(writeFiles(at("ours"), { "a.md": "Same." }));
    await connect(writeFiles(at("other"), { "a.md": "Same." }));
    writeFiles(at("ours"), { "a.md": "New." });
    expect((await sync(id)).counts).toEqual({ changed: 1 });
  });

  test("is synced once when its interval has passed", async () => {
    const { id } = await connect(writeFiles(at("docs"), { "a.md": "A." }), { every: "hour" });
    await connect(writeFiles(at("by-hand"), { "b.md": "B." }));
    await queueDueSyncs(Date.now() + 59 * 60_000);
    expect(await claimRun()).toBeNull();
    for (const minutes of [61, 62]) await queueDueSyncs(Date.now() + minutes * 60_000);
    expect((await finish(id)).counts).toEqual({ unchanged: 1 });
    expect(await claimRun()).toBeNull();
  });
});

describe("a site", () => {
  test("a changed figure makes exactly its sentence stale, and a deleted page is retired", async () => {
    const site = await serve({
      "/": htmlPage("Home", "Park behind it."),
      "/help/refunds/": htmlPage("Refunds", refunds(30)),
      "/hours.html": htmlPage("Hours", HOURS),
    });
    const { id } = await connect(`${site.url}/sitemap.xml`);
    expect(await origins()).toEqual(["help/refunds", "hours.html", "index"]);
    expect((await loadDocument((await held())[0]?.id ?? ""))?.url).toBe(`${site.url}/help/refunds/`);
    const change = () => {
      site.pages["/help/refunds/"] = htmlPage("Refunds", refunds(14));
      delete site.pages["/hours.html"];
      site.sent.length = 0;
    };
    await expectOneSentenceGoesStale(id, change, "hours.html");
    expect(site.sent).toEqual(["/help/refunds/"]);
  }, 120_000);

  test("is found through robots.txt and an index, and only allowed pages of its own are asked for", async () => {
    const other = await startSite({ "/a": htmlPage("Elsewhere", "No.") });
    onTestFinished(other.close);
    const site = await serve({ "/help/a": htmlPage("A", "A."), "/help/away": { to: `${other.url}/a` } });
    const listed = ["/help/a", "/help/a#top", "/help/away", "/help/private/b", "/blog/c"].map(
      (path) => site.url + path,
    );
    Object.assign(site.pages, {
      "/robots.txt": `User-agent: *\nDisallow: /help/private\nSitemap: ${site.url}/index.xml`,
      "/index.xml": sitemapOf([`${site.url}/pages.xml.gz`, `${site.url}/index.xml`], "sitemapindex", "sitemap"),
      "/pages.xml.gz": gzipSync(sitemapOf([...listed, `${other.url}/a`])),
    });
    expect(await connect(`${site.url}/help`)).toMatchObject({
      counts: { added: 1, refused: 1 },
      notes: ["Not read: 1 page that robots.txt rules out.", "Not read: 1 page on another site."],
    });
    const asked = site.requests.map(({ url }) => url.pathname);
    expect(asked).toEqual(["/robots.txt", "/index.xml", "/pages.xml.gz", "/help/a", "/help/away"]);
    expect(other.requests).toEqual([]);
  });

  test("retires a page that is not found, and none for a failure or the page limit", async () => {
    const site = await serve(
      Object.fromEntries(["a", "b", "c", "d"].map((name) => [`/${name}`, htmlPage(name, "Text.")])),
    );
    const { id } = await connect(site.url);
    const whole = sitemapOf([`${site.url}/a`]);
    for (const broken of [500, sitemapOf([]), whole.replace("</urlset>", "<url>"), htmlPage("Sign in", "Please.")]) {
      site.pages["/sitemap.xml"] = broken;
      expect((await sync(id)).status).toBe("failed");
    }
    Object.assign(site.pages, { "/sitemap.xml": whole, "/robots.txt": 503 });
    expect((await sync(id)).message).toMatch(/robots.txt.*503/);
    for (const path of ["/sitemap.xml", "/robots.txt"]) delete site.pages[path];
    Object.assign(site.pages, { "/b": 500, "/c": 404 });
    await sources.update(admin, { sourceId: id, pageLimit: 3 });
    expect((await finish(id)).notes).toEqual(["Not read: 1 page past the limit of 3 pages."]);
    expect(await origins()).toEqual(["a", "b", "d"]);
  });

  test("keeps a page that redirects to a sign-in or is briefly empty, and follows a tidied address", async () => {
    const site = await serve(Object.fromEntries(["a", "b", "c"].map((name) => [`/${name}`, htmlPage(name, "Text.")])));
    site.pages["/sitemap.xml"] = sitemapOf(["a", "b", "c"].map((name) => `${site.url}/${name}`));
    const { id } = await connect(site.url);
    const [a, b] = await held();
    Object.assign(site.pages, {
      "/a": { to: "/login?next=/a" },
      "/login": htmlPage("Sign in", "Please sign in."),
      "/b": "<!doctype html><div id=app></div>",
      "/c": { to: "/en/c/" },
      "/en/c/": htmlPage("c", "New text."),
    });
    const { counts, results } = await sync(id);
    expect(counts).toEqual({ refused: 2, changed: 1 });
    expect(results?.[0]?.message).toBe("It redirects to another page, /login.");
    expect((await held()).slice(0, 2)).toEqual([a, b]);
  });

  test("on a private address is not asked unless an admin has listed it", async () => {
    const site = await serve({ "/a": htmlPage("A", "A.") });
    await saveWebSettings({ privateHosts: [] });
    expect((await connect(site.url)).message).toMatch(/private address/);
    expect(site.requests).toEqual([]);
  });
});

test("a writer connects sites and syncs anything, and the rest needs an admin", async () => {
  const writer: Member = { id: "w", name: "Writer", role: "writer" };
  commit(at("repo"), { "a.md": "A." });
  const { id: sourceId } = await connect(urlOf("repo"));
  for (const attempt of [
    () => sources.connect(writer, { address: at("repo") }),
    () => sources.connect(writer, { address: urlOf("repo") }),
    () => sources.update(writer, { sourceId, branch: "other" }),
    () => sources.disconnect(writer, { sourceId }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
  }
  await expect(sources.connect(writer, { address: urlOf("repo"), kind: "sitemap" })).rejects.toThrow(/whole address/);
  await sources.sync(writer, { sourceId });
  await sources.connect(writer, { address: (await serve({})).url });
  expect(await sources.list(writer, {})).toHaveLength(2);
});

test("disconnecting keeps the documents unless asked, and leaves no copy of the repository", async () => {
  commit(at("repo"), { "a.md": "A." });
  await sources.disconnect(admin, { sourceId: (await connect(urlOf("repo"))).id });
  expect(await origins()).toEqual(["a.md"]);
  await sources.disconnect(admin, { sourceId: (await connect(urlOf("repo"))).id, removeDocuments: true });
  expect(await origins()).toEqual([]);
  await connect(urlOf("repo"));
  await deleteCollection(admin, { collectionId: await collectionId() });
  expect(await sources.list(admin, {})).toEqual([]);
  expect(existsSync(at("repositories")) && readdirSync(at("repositories"))).toEqual([]);
});

test("a sync names the pictures that it left unread, and the files that another root holds too", async () => {
  commit(at("repo"), { "docs/hours.md": HOURS, "docs/scan.png": "picture", "refunds.md": refunds(30) });
  expect((await connect(urlOf("repo"), { subfolder: "docs" })).notes).toEqual([
    "Pictures are read only if you ask for them (--pictures). Not read: scan.png.",
  ]);
  expect((await connect(urlOf("repo"), { include: ["*.md"] })).notes).toEqual([
    "The collection also holds these files under another root, so it has them twice: docs/hours.md.",
  ]);
});
