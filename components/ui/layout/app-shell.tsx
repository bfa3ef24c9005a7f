import Link from "next/link";
import type { ReactNode } from "react";
import { ButtonLink } from "../button";
import { MainNav } from "./main-nav";

type Props = { canWrite: boolean; settingsHref: string; account?: ReactNode; children: ReactNode };

export function AppShell({ canWrite, settingsHref, account, children }: Props): ReactNode {
  return (
    <>
      <header className="border-b bg-card print:hidden">
        <a href="#main" className="link absolute -top-20 left-2 z-50 rounded-md bg-card p-3 focus:top-2">
          Skip to the content
        </a>
        <div className="flex flex-wrap items-center gap-x-8 px-4 sm:px-8">
          <Link prefetch={false} href="/" className="flex h-13 items-center font-semibold font-serif text-xl">
            Stormdesk
          </Link>
          <MainNav settingsHref={settingsHref} />
          <div className="ms-auto flex items-center gap-3">
            {account}
            {canWrite && (
              <ButtonLink href="/new" variant="primary">
                New article
              </ButtonLink>
            )}
          </div>
        </div>
      </header>
      <main id="main">{children}</main>
    </>
  );
}
