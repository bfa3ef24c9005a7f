import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { shelve, withModel, withoutModels } from "#e2e/harness/shelf";
import { addFile } from "#lib/library/add-file";
import { runModel } from "#lib/models/local/local-model";
import { embedPending } from "./embed-pending";
import { ENGLISH, MULTILINGUAL } from "./encoders";
import { findExemplars } from "./exemplars";
import type { SearchMode } from "./rank";
import { RERANKER, rerank } from "./rerank";
import { retrieve } from "./retrieve";
import { searchLibrary } from "./search";
import { similarity } from "./similarity";
import { searchStatus } from "./status";

const HANDBOOK = {
  Refunds:
    "## Annual plans\nWe refund the unused months of an annual plan.\n## Monthly plans\nWe refund a monthly plan within seven days of payment.",
  Backups: "Backups of your server are kept for 60 days, and can be restored from the dashboard.",
  Shutdown: "Set terminationGracePeriodSeconds to give a process time to stop.",
  Domains: "A domain is renewed every year, unless its owner turns renewal off.",
  Passwords: "If you forget your password, we email you a link to choose a new one.",
};

async function origins(
  collectionId: string,
  query: string,
  mode: SearchMode = "best",
  leaveOut?: string[],
): Promise<string[]> {
  const hits = await searchLibrary({ collectionIds: [collectionId], query, topK: 5, mode, leaveOut });
  return hits.map(({ passage }) => passage.document.origin);
}

async function ask(collectionId: string, question: string, more: Partial<Parameters<typeof retrieve>[0]> = {}) {
  return (await retrieve({ collectionIds: [collectionId], question, queries: [question], topK: 1, seen: [], ...more }))
    .passages;
}

describe("on words alone", () => {
  withoutModels();

  it("gives the expert the page that answers, not the list of links to it", async () => {
    const collectionId = await shelve(HANDBOOK);
    const menu = "# See also\n\n- [Restoring backups](/restore)\n- [Restored backups](backups.md)\n";
    await addFile({ collectionId, origin: "menu.md", bytes: Buffer.from(menu) });
    expect((await origins(collectionId, "restoring backups"))[0]).toBe("menu.md");
    const asked = { collectionIds: [collectionId], question: "restoring backups", queries: [], topK: 3, seen: [] };
    expect((await retrieve(asked)).passages.map(({ document }) => document.origin)).toEqual(["Backups"]);
  });

  it("finds a document at once, and says why it does not search by meaning", async () => {
    const id = await shelve(HANDBOOK);
    expect(await origins(id, "restoring a backup")).toEqual(["Backups"]);
    expect(await origins(id, "terminationGracePeriodSeconds")).toEqual(["Shutdown"]);
    expect((await embedPending()).warning).toMatch(/words alone.*HF_HUB_OFFLINE/);
    expect(await searchStatus()).toMatchObject({ state: "words-only", pending: 6 });
  });

  it.each([
    ["解約後30日間はデータを保持します。", "解約"],
    ["解約後30日間はデータを保持します。", "保持"],
    ["เราเก็บข้อมูลไว้สามสิบวัน", "ข้อมูล"],
    ["Die Rechnungen werden am Ende des Monats verschickt.", "Rechnung"],
    ["We support C# and C++.", "what's c++?"],
  ])("finds %s by %s", async (text, query) => {
    expect(await origins(await shelve({ ...HANDBOOK, Wanted: text }), query)).toEqual(["Wanted"]);
  });

  it("takes any text for a query, and refuses a huge one", async () => {
    const id = await shelve(HANDBOOK);
    const syntax = fc
      .array(fc.constantFrom('"', "*", " NEAR(", " OR ", "terms:", "^", "-", "\0", "+", "refund"))
      .map((parts) => parts.join(""));
    await fc.assert(
      fc.asyncProperty(fc.oneof(syntax, fc.string({ unit: "binary" })), async (query) =>
        Array.isArray(await origins(id, query)),
      ),
    );
    await expect(origins(id, "word ".repeat(3000))).rejects.toMatchObject({ code: "too-large" });
  });

  it("scores as if old versions and other collections had never been", async () => {
    const changed = await shelve(
      { ...HANDBOOK, Backups: "Refund refund refund. Tapes are stored in a vault far away." },
      "changed",
    );
    await shelve(HANDBOOK, "changed");
    const scores = async (id: string) =>
      (await searchLibrary({ collectionIds: [id], query: "refund tapes", topK: 5, mode: "lexical" })).map(
        ({ score }) => score,
      );
    expect(await scores(changed)).toHaveLength(2);
    expect(await scores(changed)).toEqual(await scores(await shelve(HANDBOOK, "fresh")));
  });

  it("leaves documents out", async () => {
    expect(await origins(await shelve(HANDBOOK), "refund backups", "best", ["Refunds"])).toEqual(["Backups"]);
  });

  it("refuses a question that only shares a word with the sources", async () => {
    const id = await shelve(HANDBOOK);
    expect(await ask(id, "How many days of parental leave do employees get?")).toEqual([]);
    expect(await ask(id, "For how many days are backups kept?")).toMatchObject([{ document: { origin: "Backups" } }]);
  });

  it("keeps the best passage when the interview has seen it, and brings a new one too", async () => {
    const id = await shelve(HANDBOOK);
    const [first] = await ask(id, "refund of a plan");
    const again = await ask(id, "refund of a plan", { seen: [first?.id ?? ""] });
    expect(again[0]?.id).toBe(first?.id);
    expect(again.flatMap(({ headings }) => headings).sort()).toEqual(["Annual plans", "Monthly plans"]);
  });

  it("puts relevant web passages below the team's own", async () => {
    const web = await shelve({ Blog: "Refund a plan.", Recipe: "Knead the dough." }, "web");
    const extra = (await searchLibrary({ collectionIds: [web], query: "refund dough", topK: 2, mode: "lexical" })).map(
      ({ passage }) => ({ ...passage, document: { ...passage.document, source: "web" as const } }),
    );
    const found = await ask(await shelve(HANDBOOK), "refund of a plan", { extra, topK: 4 });
    expect(found.map(({ document }) => document.origin)).toEqual(["Refunds", "Refunds", "Blog"]);
  });

  it("gives the contents of relevant documents only", async () => {
    const exemplars = await findExemplars({
      collectionIds: [await shelve(HANDBOOK)],
      subjects: ["refunds", "gardening"],
      limit: 3,
    });
    expect(exemplars).toMatchObject([{ title: "Refunds", headings: [["Annual plans"], ["Monthly plans"]] }]);
  });

  it("compares texts by their words, and does not rerank", async () => {
    const [[same, near, far] = []] = await similarity(["refunded plans"], ["refund a plan", "annual plan", "backups"]);
    expect([same, far]).toEqual([1, 0]);
    expect(near).toBeGreaterThan(0);
    expect(await rerank("refund", ["refund"])).toBeNull();
  });
});

describe("with the English encoder", () => {
  withModel(ENGLISH);

  it("finds what is asked in other words, and still refuses what is not covered", async () => {
    const id = await shelve(HANDBOOK);
    expect(await embedPending()).toEqual({ embedded: 6, warning: null });
    expect(await searchStatus()).toMatchObject({ state: "ready" });
    expect(await origins(id, "money back", "lexical")).toEqual([]);
    expect(await ask(id, "Can I get my money back for a yearly subscription?")).toMatchObject([
      { document: { origin: "Refunds" } },
    ]);
    expect(await ask(id, "How many days of parental leave do employees get?")).toEqual([]);
  });

  it("forgets the vectors of a replaced version", async () => {
    const id = await shelve(HANDBOOK);
    await embedPending();
    expect((await origins(id, "money back"))[0]).toBe("Refunds");
    await shelve({ Refunds: "This page has moved." });
    await embedPending();
    const hits = await searchLibrary({ collectionIds: [id], query: "money back", topK: 10, mode: "best" });
    expect(
      hits.filter(({ passage }) => passage.document.origin === "Refunds").map(({ passage }) => passage.text),
    ).toEqual(["This page has moved."]);
  });

  it("encodes a question ahead of indexing that began earlier", async () => {
    const indexing = runModel(ENGLISH, Array(100).fill(HANDBOOK.Backups), { background: true }).then(() => "indexing");
    expect(await Promise.race([indexing, runModel(ENGLISH, ["Why?"]).then(() => "question")])).toBe("question");
    await indexing;
  });

  it("is not asked about another language", async () => {
    const id = await shelve(HANDBOOK);
    await embedPending();
    expect(await origins(id, "退款政策")).toEqual([]);
  });
});

describe("with the multilingual encoder", () => {
  withModel(MULTILINGUAL);

  it("compares a Japanese heading with English sentences", async () => {
    const [[refund = 0, backup = 1] = []] = await similarity(
      ["返金について"],
      ["We refund unused months.", HANDBOOK.Backups],
    );
    expect(refund).toBeGreaterThan(backup + 0.2);
  });
});

describe("with the cross-encoder", () => {
  withModel(RERANKER);
  afterEach(() => void vi.unstubAllEnvs());

  it("scores an answer above its subject, and declines other languages", async () => {
    const [answer = 0, subject = 0] =
      (await rerank("How long are backups kept?", [HANDBOOK.Backups, "Backups matter."])) ?? [];
    expect(answer).toBeGreaterThan(subject + 2);
    expect(await rerank("备份保留多久", [HANDBOOK.Backups])).toBeNull();
  });

  it("has a say in the scores only when it is turned on", async () => {
    const id = await shelve({ ...HANDBOOK, Index: "Backups kept long, long backups kept." });
    const scores = async () =>
      (await searchLibrary({ collectionIds: [id], query: "How long are backups kept?", topK: 2, mode: "best" })).map(
        ({ score }) => score,
      );
    const plain = await scores();
    vi.stubEnv("STORMDESK_RERANK", "1");
    expect(await scores()).not.toEqual(plain);
  });
});
