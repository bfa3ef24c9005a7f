import type { Command } from "commander";
import { listMembers } from "#db/team/members";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { Problem } from "#lib/domain/problem";
import { resetPassword } from "#lib/operations/team";

export function define(command: Command): void {
  command
    .description("Print a link that sets a member's password, for when no admin can sign in")
    .argument("<email>", "the member's email address")
    .action(async (email: string) => {
      const members = await listMembers();
      const member = members.find((candidate) => candidate.email === email.trim().toLowerCase());
      if (!member) {
        const admins = members.filter(({ role }) => role === "admin").map((admin) => admin.email);
        throw new Problem("not-found", `No member has that address. Admins: ${admins.join(", ") || "none yet"}.`);
      }
      const origin = URL.parse(process.env.STORMDESK_PUBLIC_URL ?? "")?.origin ?? "";
      console.error(`${member.name} is signed out. This ${origin ? "link" : "path on your server"} works once:`);
      console.log(origin + (await resetPassword(COMMAND_LINE, member)));
    });
}
