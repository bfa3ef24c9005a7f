import type { ReactNode } from "react";
import { KeptFor } from "#components/kept/use-kept";
import { SignedIn } from "#components/team/signed-in";
import { AppShell } from "#components/ui/layout/app-shell";
import { can } from "#lib/domain/accounts/access";
import { site } from "#lib/server/site";
import { requireAccess } from "./access";
import { signOutAction } from "./sign-in/actions";

/** The layout of every folder whose pages belong to the desk. Public and sign-in pages go without. */
export default async function Shell({ children }: { children: ReactNode }): Promise<ReactNode> {
  const member = await requireAccess("read");
  return (
    <AppShell
      canWrite={can(member, "write")}
      settingsHref={can(member, "admin") ? "/settings" : "/settings/account"}
      account={site().accounts && <SignedIn name={member.name} signOut={signOutAction} />}
    >
      <KeptFor memberId={member.id}>{children}</KeptFor>
    </AppShell>
  );
}
