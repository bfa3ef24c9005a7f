import { expect, test } from "vitest";
import { checkClaims } from "./check-claims";

async function check(claim: string, evidence: string, more = {}) {
  const [judgement] = await checkClaims([{ claim, evidence, ...more }], { rulesOnly: true });
  return judgement;
}

test.each([
  ["Backups run nightly.", "We store little. Backups run nightly. Logs rotate."],
  ["Backups run nightly. Logs rotate.", "We store little. Backups run nightly. Logs rotate."],
  ["We don't sell data.", "Our promise\nwe don’t sell  data"],
  ["Your data — not ours — stays here.", "Your data—not ours—stays here."],
  ["Team | 30 days", "Plan: Free | Kept: 7 days\nPlan: Team | Kept: 30 days"],
])("quoted: %s", async (claim, evidence) => expect((await check(claim, evidence))?.verdict).toBe("quoted"));

test.each([
  ["Data is kept for 90 days.", "Data is kept for 30 days.", "contradicted", /“90 days”.*“30 days”/],
  ["Open port 8080.", "Open port 443 for the 3 agents.", "contradicted", /“8080”, but the source says “443”\./],
  ["At 31, she led the team.", "She led 5 teams.", "unsupported", /“31”, which is not in the source/],
  ["Refunds take 5 days.", "Refunds are quick.", "unsupported", /5 days/],
  ["Data is deleted from servers after 60 days.", "Servers: 30 days. Backups: 60 days.", "contradicted", /Servers: 30/],
  [
    "Content leaves backups in 30 days and servers in 60 days.",
    "We delete content from servers in 30 days, and from backups in 60 days.",
    "contradicted",
    /backups in 60 days/,
  ],
  [
    "You are refunded in full within 30 days.",
    "You are refunded in full within 30 days if traffic stayed under 100 GB.",
    "partial",
    /if traffic stayed under 100 GB/,
  ],
  [
    "You get all your money back for an annual plan when you cancel within 30 days.",
    "We refund an annual plan in full if you cancel within 30 days and your traffic stayed under 100 GB.",
    "partial",
    /your traffic stayed under 100 GB/,
  ],
  [
    "We restore files if you ask.",
    "We restore files if you ask and the owner has agreed.",
    "partial",
    /owner has agreed/,
  ],
  ["Access ends when you cancel.", "Except for paid plans, access ends when you cancel.", "partial", /paid plans/],
  ["Support answers within four hours.", "Support answers within four hours on weekdays.", "partial", /on weekdays/],
  ["Le compte est fermé.", "À moins que la facture soit payée, le compte est fermé.", "partial", /À moins que/],
  ["データは削除されます。", "無料プランの場合、データは削除されます。", "partial", /無料プランの場合/],
  ["Set maxRetries to stop it.", "Set backoffLimit to stop it.", "unsupported", /maxRetries/],
  ["租约由 kube-proxy 更新。", "租约由 kubelet 更新。", "unsupported", /kube-proxy/],
  ["You must enable backups.", "You should enable backups.", "partial", /“must”.*“should”/],
  ["Sicherungen sind zwingend.", "Sicherungen sollten aktiv sein.", "partial", /zwingend/],
  ["We sell customer data.", "We never sell customer data.", "contradicted", /opposite/],
  ["Backups can’t be restored.", "Backups can be restored by support.", "contradicted", /opposite/],
  ["Sicherungen werden nicht gelöscht.", "Die Sicherungen werden gelöscht.", "contradicted", /opposite/],
])("flagged: %s", async (claim, evidence, verdict, reason) => {
  expect(await check(claim, evidence)).toMatchObject({ verdict, reason: expect.stringMatching(reason) });
});

test.each([
  ["Backups are gone after sixty days.", "Servers: 30 days. Backups: 60 days."],
  ["With traffic under 100 GB, you are refunded in full.", "You are refunded in full if traffic stayed under 100 GB."],
  [
    "There are backups too, which are kept for 30 days.",
    "Trash is kept for 25 days. Copies stay in backups for 30 days.",
  ],
  ["You can export your files.", "If you like, you can export your files."],
  ["The fast mode is like the plain one.", "The fast mode is like the plain one, except that it skips the index."],
  ["We refund you.", "We refund you even if the month has begun."],
  ["You lose access to your account.", "You won’t be able to access your account."],
  ["Only owners can cancel.", "You cannot cancel unless you are an owner."],
  ["Logs are kept.", "Logs are kept, but files are not kept."],
])("nothing against, and never supported without the model: %s", async (claim, evidence) => {
  expect((await check(claim, evidence))?.verdict).toBe("unchecked");
});

test("a figure may come from the scope, and a condition may stand in the lead-in", async () => {
  const scoped = await check("Version 4 keeps logs.", "Logs are kept.", { scope: "Version 4" });
  const setting = "When your trial has expired:";
  const led = await check("Files are deleted.", "If your trial expired, files are deleted.", { setting });
  expect([scoped?.verdict, led?.verdict]).toEqual(["unchecked", "unchecked"]);
});
