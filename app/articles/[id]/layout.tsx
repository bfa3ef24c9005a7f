import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { Tabs } from "#components/ui/layout/tabs";
import { can } from "#lib/domain/accounts/access";

const TABS = [
  { path: "", label: "Read" },
  { path: "/audit", label: "Audit" },
  { path: "/edit", label: "Edit", writersOnly: true },
  { path: "/research", label: "Research" },
  { path: "/history", label: "History" },
  { path: "/sources", label: "Sources" },
  { path: "/export", label: "Export" },
  { path: "/share", label: "Share", writersOnly: true },
];

type Props = { params: Promise<{ id: string }>; children: ReactNode };

// A layout is not rendered again between tabs, so it shows nothing that can change. Pages add that with `<BarActions>`.
export default async function ArticleLayout({ params, children }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const { id } = await params;
  const tabs = TABS.filter(({ writersOnly }) => !writersOnly || can(member, "write"));
  return (
    <div className="relative">
      <div className="border-b px-4 sm:px-8 print:hidden">
        <Tabs label="Article" tabs={tabs.map(({ path, label }) => ({ href: `/articles/${id}${path}`, label }))} />
      </div>
      {children}
    </div>
  );
}
