import type { ReactNode } from "react";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Tabs } from "#components/ui/layout/tabs";
import { can } from "#lib/domain/accounts/access";
import { requireAccess } from "../access";
import Shell from "../shell";

const ADMIN_TABS = [
  { href: "/settings", label: "Models" },
  { href: "/settings/search", label: "Web search" },
  { href: "/settings/machines", label: "Machines" },
  { href: "/settings/team", label: "Team" },
];
const TOKENS = { href: "/settings/tokens", label: "API tokens" };
const ACCOUNT = { href: "/settings/account", label: "Account" };

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const member = await requireAccess("read");
  const tabs = [...(can(member, "admin") ? ADMIN_TABS : []), TOKENS, ACCOUNT];
  return (
    <Shell>
      <Page width="narrow">
        <PageHeader title="Settings" />
        <Tabs label="Settings" tabs={tabs} className="-mt-3 mb-6 border-b" />
        {children}
      </Page>
    </Shell>
  );
}
