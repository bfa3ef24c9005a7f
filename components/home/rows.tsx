import Link from "next/link";
import type { ReactNode } from "react";
import { LinkProgress } from "#components/ui/layout/link-progress";

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y rounded-xl border bg-card">
      {children}
    </ul>
  );
}

type Props = { href: string; title: string; detail: ReactNode; chips: ReactNode; actions?: ReactNode };

/** An article or a run in a list. */
export function Row({ href, title, detail, chips, actions }: Props): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1.5 px-4 py-3">
      <div className="min-w-0 flex-1 basis-72">
        <Link
          href={href}
          prefetch={false}
          dir="auto"
          className="block w-fit max-w-full font-semibold font-serif text-lg/6 hover:underline"
        >
          {title}
          <LinkProgress />
        </Link>
        <p className="mt-0.5 text-muted text-xs">{detail}</p>
      </div>
      <div className="flex gap-1.5">{chips}</div>
      {actions && (
        <fieldset aria-label={title} className="ms-auto -me-2 flex min-w-0 flex-wrap">
          {actions}
        </fieldset>
      )}
    </li>
  );
}
