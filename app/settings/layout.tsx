import type { ReactNode } from "react";
import { Page, PageHeader } from "#components/ui/page";
import { Tabs } from "#components/ui/tabs";
import Shell from "../shell";

const TABS = [
  { href: "/settings", label: "Models" },
  { href: "/settings/search", label: "Web search" },
  { href: "/settings/team", label: "Team" },
  { href: "/settings/tokens", label: "API tokens" },
];

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Shell>
      <Page width="narrow">
        <PageHeader title="Settings" />
        <Tabs label="Settings" tabs={TABS} className="-mt-3 mb-6 border-b" />
        {children}
      </Page>
    </Shell>
  );
}
