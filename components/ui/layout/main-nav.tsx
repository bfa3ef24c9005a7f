"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { LinkProgress } from "./link-progress";

const PLACES = [
  { href: "/verify", label: "Verify" },
  { href: "/ask", label: "Ask" },
  { href: "/gaps", label: "Gaps" },
  { href: "/library", label: "Library" },
  { href: "/settings", label: "Settings" },
];

export function MainNav({ settingsHref }: { settingsHref: string }): ReactNode {
  const path = usePathname().replace(/^\/answers/, "/ask");
  const current = PLACES.find(({ href }) => path.startsWith(href))?.href ?? "/";
  return (
    <nav aria-label="Main" className="flex max-lg:order-last max-lg:w-full max-sm:justify-between sm:gap-6">
      {[{ href: "/", label: "Articles" }, ...PLACES].map(({ href, label }) => (
        <Link
          prefetch={false}
          key={href}
          href={href === "/settings" ? settingsHref : href}
          aria-current={href === current ? "true" : undefined}
          className="py-2 text-muted hover:text-ink aria-[current]:font-medium aria-[current]:text-ink"
        >
          {label}
          <LinkProgress />
        </Link>
      ))}
    </nav>
  );
}
