"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { LinkProgress } from "./link-progress";

export type Tab = { href: string; label: string; count?: number };

type Props = {
  label: string;
  tabs: Tab[];
  /** The current tab's `href`. Without it, the tab with the longest path that the address starts with. */
  current?: string;
  className?: string;
};

const pathOf = (href: string) => href.replace(/[?#].*/, "");

export function Tabs({ label, tabs, current, className = "" }: Props): ReactNode {
  const path = usePathname();
  const matching = tabs.filter(({ href }) => path.startsWith(pathOf(href)));
  const chosen = current ?? matching.sort((a, b) => pathOf(b.href).length - pathOf(a.href).length)[0]?.href;
  return (
    <nav aria-label={label} className={`flex max-w-full gap-x-6 overflow-x-auto print:hidden ${className}`}>
      {tabs.map(({ href, label, count }) => (
        <Link
          prefetch={false}
          key={href}
          href={href}
          aria-current={href === chosen ? "page" : undefined}
          className="shrink-0 border-transparent border-b-2 pt-4 pb-3.5 text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:font-medium aria-[current]:text-ink"
        >
          {label}
          {count !== undefined && (
            <span className="ms-0.5 text-muted text-xs tabular-nums"> {count.toLocaleString("en")}</span>
          )}
          <LinkProgress />
        </Link>
      ))}
    </nav>
  );
}
